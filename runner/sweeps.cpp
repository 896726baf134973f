#include "runner/sweeps.hpp"

#include "policy/paths.hpp"
#include "policy/runners.hpp"

namespace joyride::runner {
namespace {

/// Pytest's collector asks of every file whether it is a virtual environment. With that goes one look at the file's
/// status: afterwards, or up to version 7, two beforehand.
void note_probe_of_collector(const PathNode& probe) {
  const auto name = policy::file_name(probe.path);
  if (auto* file = probe.parent; file != nullptr && file->before.is_file() && (name == "pyvenv.cfg" || name == "bin")) {
    file->statuses_of_collector += name == "bin" && file->statuses - file->statuses_of_collector == 2 ? 2 : 1;
  }
}

}  // namespace

void Sweeps::note_program(Tracee tracee, std::span<const std::string> argv) {
  auto& process = processes_[tracee.thread] = {.is_mypy = policy::is_mypy(argv)};
  if (const auto name = policy::folder_scanned_by(argv)) {
    const auto path = policy::join_path(tracee.path_of(AT_FDCWD), *name);
    // A package can load its own tests, and then there is no scan.
    if (::access((path + "/__init__.py").c_str(), F_OK) != 0) {
      process.scanned_folder = log_.resolve(tracee, path, policy::Links::follow);
    }
  }
}

void Sweeps::note_read(Tracee tracee, const PathNode& file) {
  auto& process = process_of(tracee);
  process.jest.note_read(file.path, file.is_in_project());
  process.go.note_read(file.path);
}

void Sweeps::note_listing(Tracee tracee, const PathNode& folder) {
  if (folder.is_in_project()) {
    process_of(tracee).jest.note_listing_in_project();
  }
}

Use Sweeps::use_of_status(Tracee tracee, const PathNode& node, policy::Links links) {
  note_probe_of_collector(node);
  auto& process = process_of(tracee);
  if (node.parent != nullptr && node.parent == process.scanned_folder && process.scanned_files.insert(&node).second) {
    return Use::kind;
  }
  if (node.use >= Use::status || !node.in_workspace) {
    return Use::status;
  }
  const auto name = policy::file_name(node.path);
  const bool wants_type = links == policy::Links::follow
                              ? process.is_mypy && policy::lists("log md rst txt", name.substr(name.rfind('.') + 1))
                              : process.jest.passes_over(name) ||
                                    (process.go.passes_over(name) && policy::file_name(tracee.link("exe")) == "go");
  return wants_type ? Use::kind : Use::status;
}

}  // namespace joyride::runner
