#pragma once

#include <string>
#include <string_view>

namespace joyride::policy {

/// Whether a check's output reports a failure that its exit status hid, as `npm test || true` in a script does.
bool reports_failure(std::string_view output);

/// The head and the tail of the output, 12 KiB in all. It is for people to read, and is never replayed.
std::string summary_of(std::string_view output);

}  // namespace joyride::policy
