#pragma once

#include <string>
#include <string_view>

namespace joyride::search {

/// A request's glob, made relative if it spells out `folder`, where globs start. Throws an Error for the slips that
/// would match nothing in silence.
std::string glob_as_meant(std::string_view glob, std::string_view folder);

}  // namespace joyride::search
