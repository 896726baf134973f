#pragma once

#include <string_view>

// Values that make an otherwise repeatable git command read the clock, run a program or leave the repository.
namespace joyride::policy {

/// For --format, --pretty and --sort, and the settings behind them.
bool is_repeatable_format(std::string_view format);

/// For --date and log.date.
bool is_repeatable_date_style(std::string_view style);

/// False for `main@{yesterday}`, and for a path that could lie outside the repository.
bool is_repeatable_revision(std::string_view operand);

/// `main` for `^main`, `main^!`, `main^@` and `main^-2`.
std::string_view without_range_marks(std::string_view operand);

}  // namespace joyride::policy
