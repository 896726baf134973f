#pragma once

#include "search/pattern/character_set.hpp"
#include "search/pattern/cursor.hpp"

namespace joyride::search {

/// Reads what stands for one character of a line: a literal, an escape, a dot or a class in brackets.
CharacterSet parse_character(PatternCursor& cursor);

/// Reads one character as itself.
CharacterSet parse_fixed_character(PatternCursor& cursor);

}  // namespace joyride::search
