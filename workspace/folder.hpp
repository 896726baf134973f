#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "workspace/descriptor.hpp"

namespace joyride::workspace {

Descriptor open_folder(const std::string& path);

/// Calls `visit(name, type)` for each entry but "." and "..". The name ends in a NUL, and the type is a DT_ constant
/// other than DT_UNKNOWN. False if the folder could not be read to its end.
bool list_folder(const Descriptor& folder, const std::function<void(std::string_view, unsigned char)>& visit);

/// Whether this kernel sees every write to the filesystem, so that inotify and `stat` can be believed. Network, FUSE
/// and generated filesystems do not qualify.
bool is_on_local_filesystem(const std::string& path);

}  // namespace joyride::workspace
