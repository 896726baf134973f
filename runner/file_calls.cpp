#include "runner/file_calls.hpp"

#include <fcntl.h>
#include <linux/openat2.h>

#include <cstdio>

#include "policy/paths.hpp"
#include "policy/system_paths.hpp"
#include "policy/words.hpp"
#include "runner/program_file.hpp"
#include "workspace/descriptor.hpp"

namespace joyride::runner {
namespace {

using policy::Links;

/// Empty if the call names no path, or is bound to fail. An empty name stands for the descriptor if `may_be_empty`.
std::string absolute_path(const Call& call, PathArguments where, bool may_be_empty) {
  const auto& path = call.text_at(where.path);
  if (path.starts_with('/') || (path.empty() && !may_be_empty)) {
    return path;
  }
  const auto folder = call.tracee.path_of(where.folder == no_argument ? AT_FDCWD : call.number_at(where.folder));
  if (folder.ends_with(" (deleted)") && path.starts_with("..")) {
    throw Unprovable{"a path from " + folder};
  }
  return folder.starts_with('/') ? policy::join_path(folder, path) : "";
}

Links links_of(const Call& call) {
  return (call.number_at(call.row.flags) & AT_SYMLINK_NOFOLLOW) != 0 ? Links::keep : call.row.links;
}

int flags_in_struct(const Call& call) {
  open_how how{};
  call.tracee.read_memory(call.data.args[call.row.flags], &how, sizeof how);
  if ((how.resolve & RESOLVE_IN_ROOT) != 0) {
    throw Unprovable{"openat2 with RESOLVE_IN_ROOT"};
  }
  return static_cast<int>(how.flags);
}

bool is_special(const workspace::PathStatus& status) {
  return status.exists() && !status.is_file() && !status.is_folder() && !status.is_link();
}

}  // namespace

PathNode* FileCalls::node_at(const Call& call, PathArguments where, Links links) {
  // `fstat` comes as a call with an empty name, and tells nothing that the `open` before it did not.
  const bool may_be_empty = call.row.effect != Effect::status && where.folder != no_argument;
  auto path = absolute_path(call, where, may_be_empty);
  return path.empty() ? nullptr : log_.resolve(call.tracee, std::move(path), links);
}

void FileCalls::record(const Call& call) {
  switch (call.row.effect) {
    case Effect::open:
      return open(call, call.number_at(call.row.flags));
    case Effect::open_with_struct:
      return open(call, flags_in_struct(call));
    case Effect::truncate:
      return open(call, O_WRONLY | O_CREAT | O_TRUNC);
    case Effect::list:
      return list(call);
    case Effect::move:
    case Effect::hard_link:
      return move_or_link(call);
    default:
      break;
  }
  auto* node = node_at(call, call.row.first, links_of(call));
  if (node == nullptr || (is_special(node->before) && policy::is_within(node->path, "/dev"))) {
    return;
  }
  if (call.row.effect == Effect::execute) {
    execute(call.tracee, node);
  } else if (call.row.effect == Effect::status) {
    log_.note_use(call.tracee, *node, sweeps_.use_of_status(call.tracee, *node, links_of(call)));
  } else if (call.row.effect == Effect::kind) {
    log_.note_use(call.tracee, *node, Use::kind);
  } else {
    change(call, *node);
  }
}

void FileCalls::open(const Call& call, int flags) {
  const auto has = [&](int wanted) { return (flags & wanted) == wanted; };
  const bool exclusive = has(O_CREAT | O_EXCL);
  const bool writes = (flags & O_ACCMODE) != O_RDONLY || has(O_CREAT) || has(O_TRUNC);
  if (writes) {
    if (const auto path = absolute_path(call, call.row.first, false);
        policy::is_within(path, "/sys") || policy::is_within(path, "/proc/sys")) {
      throw Unprovable{"a write to " + path};
    }
  }
  auto* node = node_at(call, call.row.first, exclusive || has(O_NOFOLLOW) ? Links::keep : Links::follow);
  if (node == nullptr) {
    return;
  }
  if (writes) {
    log_.note_writer(call.tracee, *node);
  }
  if (has(O_PATH)) {
    log_.note_use(call.tracee, *node, Use::status);
  } else if (is_special(node->before)) {
    open_special(call, *node, flags);
  } else if (has(O_DIRECTORY)) {
    log_.note_use(call.tracee, *node, Use::kind);
  } else if (!writes) {
    sweeps_.note_read(call.tracee, *node);
    log_.note_use(call.tracee, *node, Use::content);
  } else if (exclusive) {
    log_.note_use(call.tracee, *node, Use::kind);
    PathLog::note_change(*node);
  } else if (has(O_TRUNC)) {
    log_.note_use(call.tracee, *node, has(O_CREAT) ? Use::none : Use::kind);
    PathLog::note_overwrite(*node);
    node->truncated = true;
  } else {
    log_.note_use(call.tracee, *node, Use::content);
    PathLog::note_change(*node);
  }
}

void FileCalls::open_special(const Call& call, const PathNode& node, int flags) {
  made_terminal_ |= policy::file_name(node.path) == "ptmx";
  if (policy::is_no_input(node.path) || (made_terminal_ && policy::is_within(node.path, "/dev/pts"))) {
    return;
  }
  if (node.path == "/dev/tty") {
    // Bash opens and closes the terminal whenever it starts.
    const bool is_probe = flags == (O_RDWR | O_NONBLOCK) && policy::file_name(call.tracee.link("exe")) == "bash";
    const auto status = workspace::read_file(call.tracee.entry("stat")).value_or("");
    const auto columns = policy::split(std::string_view(status).substr(status.rfind(')') + 1), ' ');
    constexpr std::size_t terminal_column = 5;
    if (is_probe || (columns.size() > terminal_column && columns[terminal_column] == "0")) {
      return;
    }
  }
  // Node opens its terminal anew, and that one is ours.
  if (node.path != call.tracee.path_of(STDOUT_FILENO) || node.path == Tracee{::getpid()}.path_of(STDIN_FILENO)) {
    throw Unprovable{node.path};
  }
}

void FileCalls::execute(Tracee tracee, PathNode* program) {
  constexpr int most_interpreters = 5;
  for (int depth = 0; program != nullptr && depth <= most_interpreters; ++depth) {
    log_.note_use(tracee, *program, Use::content);
    const auto interpreter = PathLog::status_now(*program).is_file() ? interpreter_of(program->path) : "";
    if (interpreter.empty()) {
      return;
    }
    const auto folder = interpreter.starts_with('/') ? "" : tracee.path_of(AT_FDCWD);
    program = log_.resolve(tracee, policy::join_path(folder, interpreter), Links::follow);
  }
}

void FileCalls::list(const Call& call) {
  auto path = call.tracee.path_of(call.number_at(0));
  if (path == "/proc" || path == "/sys") {
    throw Unprovable{"the listing of " + path};
  }
  if (auto* folder = path.starts_with('/') ? log_.resolve(call.tracee, std::move(path), Links::keep) : nullptr) {
    log_.note_listing(call.tracee, *folder);
    sweeps_.note_listing(call.tracee, *folder);
  }
}

void FileCalls::change(const Call& call, PathNode& node) {
  const auto effect = call.row.effect;
  log_.note_writer(call.tracee, node);
  log_.note_use(call.tracee, node, effect == Effect::create || effect == Effect::remove ? Use::kind : Use::content);
  node.timestamped |= effect == Effect::set_times;
  if (effect == Effect::create && !node.written && node.before.exists()) {
    return;
  }
  if (effect != Effect::remove) {
    return PathLog::note_change(node);
  }
  // Only an empty folder can be removed.
  if (node.before.is_folder()) {
    log_.note_listing(call.tracee, node);
  }
  PathLog::note_overwrite(node);
}

void FileCalls::move_or_link(const Call& call) {
  const int flags = call.number_at(call.row.flags);
  const bool is_link = call.row.effect == Effect::hard_link;
  auto* from = node_at(call, call.row.first, is_link && (flags & AT_SYMLINK_FOLLOW) != 0 ? Links::follow : Links::keep);
  auto* to = node_at(call, call.row.second, Links::keep);
  if (from == nullptr || to == nullptr) {
    return;
  }
  log_.note_writer(call.tracee, *to);
  if (is_link || (flags & RENAME_NOREPLACE) != 0) {
    log_.note_use(call.tracee, *to, Use::kind);
  }
  if (is_link) {
    // A write through the new name changes the old one too.
    log_.note_use(call.tracee, *from, Use::content);
    PathLog::note_change(*from);
    PathLog::note_change(*to);
    return;
  }
  if ((flags & RENAME_EXCHANGE) != 0) {
    log_.note_use(call.tracee, *to, Use::content);
    to->moved_away = true;
  }
  log_.note_move(call.tracee, *from, *to);
}

void FileCalls::check_privileges(const Call& call) {
  const auto program = absolute_path(call, call.row.first, true);
  if (struct stat status{}; ::stat(program.c_str(), &status) == 0 && gains_privileges(program, status)) {
    throw NeedsPlainRun{program + " gains privileges"};
  }
}

bool FileCalls::opens_something_slow(const Call& call) {
  return (call.row.effect == Effect::open || call.row.effect == Effect::open_with_struct ||
          call.row.effect == Effect::truncate) &&
         S_ISFIFO(workspace::PathStatus::of(absolute_path(call, call.row.first, false), Links::follow).data.st_mode);
}

}  // namespace joyride::runner
