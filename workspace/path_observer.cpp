#include "workspace/path_observer.hpp"

#include <cerrno>

#include "workspace/file_stamp.hpp"
#include "workspace/path_status.hpp"

namespace joyride::workspace {
namespace {

using policy::Aspect;
using policy::Digest;
using policy::Links;
using policy::PathFact;

constexpr std::size_t most_paths_named = 3;

std::optional<Digest> body_of(const std::string& path, Aspect aspect, const PathStatus& status) {
  const bool reads = aspect == Aspect::identity || aspect == Aspect::content || aspect == Aspect::dated_content;
  const bool lists = aspect == Aspect::identity || aspect == Aspect::listing || aspect == Aspect::public_listing;
  if (reads && status.is_file()) {
    return content_digest(path);
  }
  if (lists && status.is_folder()) {
    const auto entries = folder_entries(path, aspect);
    return entries ? std::optional(digest_of(*entries)) : std::nullopt;
  }
  return Digest{};
}

}  // namespace

std::uint64_t FactChecker::stamp_now(const PathFact& fact) {
  const auto [folder, path] = neighbours_.reach(AT_FDCWD, fact.path);
  struct stat status {};
  const int result = ::fstatat(folder, path, &status, fact.links == Links::follow ? 0 : AT_SYMLINK_NOFOLLOW);
  return result == 0 ? stamp_of(status) : errno;
}

bool FactChecker::holds(const PathFact& fact) {
  // Blocks are allocated some time after the write, and no timestamp moves then.
  if (fact.aspect != Aspect::metadata && fact.stamp && fact.stamp == stamp_now(fact)) {
    return true;
  }
  const bool needs_reading = fact.aspect != Aspect::kind && fact.aspect != Aspect::metadata;
  const auto was_touched = [&] {
    return scrutiny_ == Scrutiny::untouched && (fact.stamp || fact.young_stamp != stamp_now(fact));
  };
  if (!fact.state || (needs_reading && (scrutiny_ == Scrutiny::stat_only || was_touched()))) {
    return false;
  }
  auto status = PathStatus::of(fact.path, fact.links);
  status.trusted = false;  // only the state is wanted
  const auto body = body_of(fact.path, fact.aspect, status);
  return body && fact.state == make_fact(fact.path, fact.aspect, fact.links, status, *body).state;
}

PathFact observe(std::string path, Aspect aspect, Links links) {
  const auto status = PathStatus::of(path, links);
  const auto body = aspect == Aspect::identity && status.trusted ? Digest{} : body_of(path, aspect, status);
  return body ? make_fact(std::move(path), aspect, links, status, *body) : PathFact{std::move(path), aspect, links};
}

std::vector<std::string> changed_paths(const policy::PathFacts& facts, Scrutiny scrutiny) {
  std::vector<std::string> changed;
  FactChecker checker(scrutiny);
  facts.for_each([&](const PathFact& fact) {
    if (!checker.holds(fact)) {
      changed.push_back(fact.path);
    }
    return changed.size() < most_paths_named;
  });
  return changed;
}

}  // namespace joyride::workspace
