#include "runner/sweeps.hpp"

#include <algorithm>

#include "policy/paths.hpp"
#include "policy/runners.hpp"

namespace joyride::runner {
namespace {

bool is_python(std::string_view name) {
  return name.ends_with(".py") || name.ends_with(".pyc");
}

bool is_document(std::string_view name) {
  return name.ends_with(".md") || name.ends_with(".rst");
}

/// Pytest's collector asks of every file whether it is a virtual environment, and with that goes a look at its status.
void note_probe_of_collector(const PathNode& probe, bool is_before_tests) {
  // From 8.3 it asks in a way of its own. Before, a test might well ask the same, and 7 looks twice beforehand.
  const bool is_distinct = probe.path.ends_with("/conda-meta/history");
  if (is_distinct || (is_before_tests && probe.path.ends_with("/bin"))) {
    if (auto* file = is_distinct ? probe.parent->parent : probe.parent; file->before.is_file()) {
      file->statuses_of_collector += !is_distinct && file->statuses - file->statuses_of_collector == 2 ? 2 : 1;
    }
  }
}

}  // namespace

void Sweeps::note_program(Tracee tracee, std::span<const std::string> argv) {
  auto& process = processes_[tracee.thread] = {.mypy_seeks_sources =
                                                   policy::is_mypy(argv) && std::ranges::none_of(argv, is_document)};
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
  const auto name = policy::file_name(file.path);
  process.has_loaded_pytest |= policy::contains(file.path, "/_pytest/");
  if (file.is_in_project() && is_python(name)) {
    process.mypy_seeks_sources = false;
    process.has_loaded_tests |= policy::contains(name, "test") && !name.starts_with("conftest");
  }
}

void Sweeps::note_listing(Tracee tracee, const PathNode& folder) {
  if (folder.is_in_project()) {
    process_of(tracee).jest.note_listing_in_project();
  }
}

Use Sweeps::use_of_status(Tracee tracee, const PathNode& node, policy::Links links) {
  auto& process = process_of(tracee);
  note_probe_of_collector(node, process.has_loaded_pytest && !process.has_loaded_tests);
  if (node.parent != nullptr && node.parent == process.scanned_folder && process.scanned_files.insert(&node).second) {
    return Use::kind;
  }
  if (node.use >= Use::status || !node.in_workspace) {
    return Use::status;
  }
  const auto name = policy::file_name(node.path);
  const bool wants_type = links == policy::Links::follow
                              ? process.mypy_seeks_sources && is_document(name) && node.parent->listed.has_value()
                              : process.jest.passes_over(name) ||
                                    (process.go.passes_over(name) && policy::file_name(tracee.link("exe")) == "go");
  return wants_type ? Use::kind : Use::status;
}

}  // namespace joyride::runner
