#include "runner/proof_builder.hpp"

#include <algorithm>
#include <ranges>

#include "policy/hidden_flags.hpp"
#include "policy/paths.hpp"
#include "workspace/descriptor.hpp"
#include "workspace/file_stamp.hpp"

namespace joyride::runner {
namespace {

using policy::Aspect;
using policy::Digest;
using policy::Links;
using policy::Privacy;
using workspace::PathStatus;
using Outlook = policy::Obstacle::Outlook;

/// A tool that looks at a file's status and does not read it has trusted a cache of its own, which goes by mtime.
bool depends_on_time(const PathNode& file) {
  return file.timestamped || file.use == Use::status ||
         std::ranges::any_of(file.has_read, [](const auto& process) { return !process.second; });
}

/// For a path in a folder whose names have stood still. A library that has changed makes a fact that never holds.
bool needs_no_second_look(const PathNode& node) {
  const bool is_library = node.before.is_file() && node.before.trusted && !node.in_workspace && node.use >= Use::status;
  return !node.written && node.on_local_filesystem && (is_library || node.before.error == ENOENT);
}

/// Whether the folder was made only to hold a tool's private paths, as `~/.npm` is for its logs.
bool is_scaffolding(const PathNode& folder) {
  bool holds_private = false;
  for (const auto& [name, child] : folder.children) {
    if (child->privacy != Privacy::none || is_scaffolding(*child)) {
      holds_private = true;
    } else if (child->written) {
      return false;
    }
  }
  const auto name = policy::file_name(folder.path);
  const bool may_be_a_tests_own =
      folder.in_workspace && !name.starts_with('.') && !policy::lists("node_modules Temporary Testing", name);
  return holds_private && !folder.before.exists() && !may_be_a_tests_own;
}

/// Whether an entry of the build folder is cargo's. Tests keep files there too, and `tmp` is meant for that.
bool is_of_cargo(std::string_view name, const PathNode& entry) {
  return policy::is_made_by_cargo(name) || (name != "tmp" && std::ranges::any_of(entry.children, [](auto& child) {
                                              return is_of_cargo(child.first, *child.second);
                                            }));
}

bool has_entry(const workspace::FolderEntries& entries, const std::string& name) {
  return std::ranges::binary_search(entries, name, {}, &workspace::FolderEntries::value_type::first);
}

class ProofBuilder {
 public:
  explicit ProofBuilder(const std::string& workspace) : workspace_(workspace) {}

  BuiltProof build(PathNode& root) {
    add(root);
    add_children(root);
    if (ran_pytest_) {
      check_settings(pytest_configurations_, policy::refused_addopts);
    }
    if (ran_jest_) {
      check_settings(jest_configurations_, policy::refused_jest_setting);
    }
    built_.trace.inputs = inputs_.finish();
    return std::move(built_);
  }

 private:
  void check_settings(const std::vector<const PathNode*>& files,
                      std::optional<policy::Cause> (*refused_in)(std::string_view)) {
    for (const auto* file : files) {
      if (auto cause = refused_in(workspace::read_file(file->path).value_or(""))) {
        cause->detail.append(" in ").append(policy::relative_to(file->path, workspace_));
        built_.obstacle = {std::move(*cause), Outlook::lasting};
      }
    }
  }

  void note_if_configuration(std::string_view name, const PathNode& file) {
    if (policy::is_pytest_configuration(name)) {
      pytest_configurations_.push_back(&file);
    } else if (policy::may_configure_jest(file.path) && file.is_in_project()) {
      jest_configurations_.push_back(&file);
    }
  }

  /// The entries of one folder stay together, which makes the facts smaller and quicker to check.
  void add_children(PathNode& folder) {
    const bool is_still = folder.children.size() > 1 && folder.before.trusted &&
                          PathStatus::of(folder.path, Links::keep).stamp() == folder.before.stamp();
    const bool is_build = folder.is_build_folder();
    for (const auto& [name, child] : folder.children) {
      const bool is_built = folder.privacy == Privacy::build && (!is_build || is_of_cargo(name, *child));
      if ((is_built && !child->written_by_built_program) || child->is_build_folder()) {
        child->privacy = std::max(child->privacy, Privacy::build);
      }
      ran_pytest_ |= name == "_pytest";
      ran_jest_ |= name == "jest-config";
      if (child->use == Use::content && child->before.is_file()) {
        note_if_configuration(name, *child);
      }
      if (child->use == Use::status && child->statuses <= child->statuses_of_collector) {
        child->use = Use::kind;
      }
      add(*child, is_still);
    }
    for (const auto& [name, child] : folder.children) {
      add_children(*child);
    }
  }

  void add(const PathNode& node, bool in_still_folder = false) {
    if (node.privacy == Privacy::log || (node.use == Use::none && !node.written)) {
      return;
    }
    auto now = in_still_folder && needs_no_second_look(node) ? node.before : PathStatus::of(node.path, Links::keep);
    now.trusted &= node.on_local_filesystem;
    if (node.written && (node.privacy != Privacy::none || is_scaffolding(node))) {
      if (node.privacy == Privacy::build && now.is_file()) {
        add_file(node, now, now.trusted ? std::nullopt : workspace::content_digest(node.path));
      } else if (now.exists()) {
        add_fact(node, Aspect::kind, now);
      }
      return;
    }
    const bool moved_folder = node.moved_away && node.before.is_folder();
    const bool bars_next_write = node.truncated && now.exists() && now.stamp() != node.before.stamp() &&
                                 (now.is_folder() || ::faccessat(AT_FDCWD, node.path.c_str(), W_OK, AT_EACCESS) != 0);
    if (moved_folder || bars_next_write || (node.use != Use::none && !now.has_kind_of(node.before))) {
      object(node);
    }
    if (now.is_file() && node.written) {
      add_written_file(node, now);
    } else if (now.is_file() && node.use >= Use::status) {
      add_read_file(node, now);
    } else if (now.is_folder() && node.listed) {
      add_listing(node, now);
    } else if (now.exists() || node.before.exists() || !is_within_temporary(node)) {
      add_fact(node, Aspect::kind, now);
    }
  }

  static bool is_within_temporary(const PathNode& node) {
    return node.parent->written && !node.parent->before.exists() &&
           !PathStatus::of(node.parent->path, Links::keep).exists();
  }

  void add_read_file(const PathNode& file, const PathStatus& now) {
    auto content = file.content_before;
    if (now.stamp() != file.before.stamp() || (content && content != workspace::content_digest(file.path))) {
      object(file);
    }
    if (!content && file.is_hashed) {
      content = file.hashed_content;
    }
    if (file.in_workspace && file.privacy == Privacy::none) {
      inputs_.add(file.path).add(now.stamp());
    }
    add_file(file, now, content);
  }

  void add_written_file(const PathNode& file, const PathStatus& now) {
    const auto content = workspace::content_digest(file.path);
    const bool untouched = file.before.trusted && now.stamp() == file.before.stamp();
    const bool moved_a_time_it_saw =
        file.timestamped && file.statuses > file.statuses_of_collector &&
        workspace::file_time(now.data.st_mtim) != workspace::file_time(file.before.data.st_mtim);
    if (file.use >= Use::status && !untouched && (!content || content != file.content_before || moved_a_time_it_saw)) {
      object(file);
    }
    add_file(file, now, content);
  }

  void add_file(const PathNode& file, const PathStatus& now, const std::optional<Digest>& content) {
    if (content) {
      add_fact(file, depends_on_time(file) ? Aspect::dated_content : Aspect::content, now, *content);
    } else {
      add_fact(file, Aspect::identity, now);
    }
  }

  void add_listing(const PathNode& folder, const PathStatus& now) {
    if (folder.before.trusted && now.trusted && now.stamp() == folder.before.stamp()) {
      return add_fact(folder, folder.listed_as, now, workspace::digest_of(*folder.listed));
    }
    const auto entries = workspace::folder_entries(folder.path, folder.listed_as);
    if (!entries) {
      return object(folder);
    }
    // What the run wrote counts by its state before and after, not by how it stood at the moment of the listing.
    auto is_unwritten = [&](const auto& entry) {
      const auto child = folder.children.find(entry.first);
      return child == folder.children.end() || !child->second->written;
    };
    if (!std::ranges::equal(*entries | std::views::filter(is_unwritten),
                            *folder.listed | std::views::filter(is_unwritten))) {
      object(folder);
    }
    for (const auto& [name, child] : folder.children) {
      if (child->written && child->privacy == Privacy::none) {
        child->use = std::max(child->use, Use::kind);
      } else if (child->written && child->privacy != Privacy::build &&
                 has_entry(*entries, name) != has_entry(*folder.listed, name)) {
        // A private path has no state before.
        object(*child);
      }
    }
    add_fact(folder, folder.listed_as, now, workspace::digest_of(*entries));
  }

  void add_fact(const PathNode& node, Aspect aspect, const PathStatus& now, const Digest& body = {}) {
    auto fact = workspace::make_fact(node.path, aspect, Links::keep, now, body);
    fact.is_product = node.written || node.privacy != Privacy::none;
    built_.trace.facts.add(fact);
  }

  void object(const PathNode& node) {
    if (!built_.obstacle) {
      const auto path = node.path == workspace_ ? "." : std::string(policy::relative_to(node.path, workspace_));
      built_.obstacle = {node.written ? policy::Cause{Reason::changed_own_input, path}
                                      : policy::Cause{Reason::file_changed, path + ", during the run"},
                         Outlook::passing};
    }
  }

  const std::string& workspace_;
  BuiltProof built_;
  policy::Hasher inputs_;
  bool ran_pytest_ = false;
  bool ran_jest_ = false;
  std::vector<const PathNode*> pytest_configurations_;
  std::vector<const PathNode*> jest_configurations_;
};

}  // namespace

BuiltProof build_proof(PathNode& root, const std::string& workspace) {
  return ProofBuilder(workspace).build(root);
}

}  // namespace joyride::runner
