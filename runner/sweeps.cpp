#include "runner/sweeps.hpp"

#include <algorithm>

#include "policy/file_kinds.hpp"
#include "policy/paths.hpp"
#include "policy/runners.hpp"

namespace joyride::runner {

void Sweeps::note_program(Tracee tracee, std::span<const std::string> argv) {
  auto& process = process_of(tracee) = {.seeks_sources = policy::sweeps_for_sources(argv) &&
                                                         std::ranges::none_of(argv, policy::is_document)};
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
  if (file.is_in_project() && policy::is_script(name)) {
    process.seeks_sources = false;
    process.has_loaded_project = true;
    process.has_loaded_tests |= policy::contains(name, "test") && !name.starts_with("conftest");
  }
}

void Sweeps::note_listing(Tracee tracee, const PathNode& folder) {
  if (folder.is_in_project()) {
    process_of(tracee).jest.note_listing_in_project();
  }
}

void Sweeps::count_look_of_pytest(const Process& process, PathNode& node) {
  // It seeks conftest files in all that is named like a folder of tests.
  const auto name = policy::file_name(node.path);
  if (!process.has_loaded_project && node.statuses + node.statuses_of_collector == 0 && name.starts_with("test") &&
      policy::is_document(name)) {
    ++node.statuses_of_collector;
  }
  // It asks of every file whether it is a virtual environment, and with that goes a look at its status. From 8.3 it
  // asks in a way of its own. Before, a test might well ask the same, and 7 looks twice beforehand.
  const bool is_distinct = node.path.ends_with("/conda-meta/history");
  if (is_distinct || (!process.has_loaded_tests && name == "bin")) {
    if (auto* file = is_distinct ? node.parent->parent : node.parent; file->before.is_file()) {
      file->statuses_of_collector += !is_distinct && file->statuses - file->statuses_of_collector == 2 ? 2 : 1;
    }
  }
}

Use Sweeps::use_of_status(Tracee tracee, PathNode& node, policy::Links links) {
  auto& process = process_of(tracee);
  const auto& traced = table_.of(tracee);
  if (process.has_loaded_pytest && traced.shows_flags_of_pytest) {
    count_look_of_pytest(process, node);
  }
  if (node.parent != nullptr && node.parent == process.scanned_folder && process.scanned_files.insert(&node).second) {
    return Use::kind;
  }
  // Jest has no use for the files of other tools.
  if (process.jest.is_under_way() && !node.place.is_owned_by(traced.program)) {
    return Use::none;
  }
  if (node.use >= Use::status || !node.in_workspace) {
    return Use::status;
  }
  const auto name = policy::file_name(node.path);
  const bool wants_type = links == policy::Links::follow
                              ? process.seeks_sources && policy::is_document(name) && node.parent->listed.has_value()
                              : process.jest.passes_over(name) ||
                                    (process.go.passes_over(name) && policy::file_name(traced.program) == "go");
  return wants_type ? Use::kind : Use::status;
}

}  // namespace joyride::runner
