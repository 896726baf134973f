#include "search/scan_source.hpp"

#include "policy/paths.hpp"

namespace joyride::search {
namespace {

Scope scope_of(Lease& lease, const ScanNeed& need, bool walked) {
  lease.used = true;
  Scope scope(lease.current,
              {std::string(policy::relative_to(need.path.folder, lease.key.root)), need.hidden, need.node_modules});
  scope.freshness = walked ? Freshness::scanned : lease.live ? Freshness::live : Freshness::ttl;
  scope.age = scope.freshness == Freshness::ttl ? lease.age : std::chrono::milliseconds(0);
  scope.is_watched = lease.live;
  scope.index = lease.index;
  return scope;
}

Scope private_scope(const ScanSource& source, const std::stop_token& stop, const Sieve& sieve) {
  const auto& need = source.need;
  Scope scope(make_scan({need.path.folder, need.hidden, need.gitignore}, source.settings->git,
                        {false, need.node_modules, sieve}, stop),
              {"", need.hidden, need.node_modules});
  scope.has_mtimes = false;
  return scope;
}

}  // namespace

ScanNeed ScanNeed::of_listing(const ScanOptions& options, const std::string& base) {
  return {resolve_search_path(base, options.path, false), options.hidden.value_or(false), options.gitignore,
          options.include_node_modules, options.cache};
}

ScanNeed ScanNeed::of_grep(const ScanOptions& options, const std::string& base) {
  auto path = resolve_search_path(base, options.path, true);
  const bool names_node_modules = (path.folder + '/').find("/node_modules/", base.size()) != std::string::npos;
  const auto caching = path.file.empty() ? options.cache : ScanCaching::off;
  return {std::move(path),
          options.hidden.value_or(true),
          options.gitignore,
          options.include_node_modules,
          caching,
          options.include_node_modules || names_node_modules ? IndexScope::node_modules_too : IndexScope::own_files,
          options.task.has_value()};
}

bool Lease::bring_up_to_date(const workspace::GitEnvironment& git, const std::stop_token& stop) {
  const auto updated = !base  ? UpdatedScan{make_scan(key, git, {}, stop), true}
                       : live ? update_scan(base, changes, git, stop)
                              : UpdatedScan{base};
  current = updated.scan;
  return updated.walked_again;
}

Scope ScanSource::open(const std::stop_token& stop, const Sieve& sieve) {
  if (workspace && !workspace->base && !need.wants_fingerprint) {
    // A search in a corner does not wait for a walk of the whole workspace.
    workspace->used = true;
    return private_scope(*this, stop, sieve);
  }
  if (workspace) {
    const bool walked = workspace->bring_up_to_date(settings->git, stop);
    const auto* folder = workspace->current->listing.find(policy::relative_to(need.path.folder, workspace->key.root));
    if (folder != nullptr && folder->type == EntryType::dir && !folder->traits.unreadable &&
        (need.hidden || !folder->traits.hidden)) {
      return scope_of(*workspace, need, walked);
    }
  }
  if (!own) {
    return private_scope(*this, stop, sieve);
  }
  return scope_of(*own, need, own->bring_up_to_date(settings->git, stop));
}

std::optional<Scope> ScanSource::recheck(const std::stop_token& stop) {
  if (!own || own->live || !own->base || own->age < settings->empty_recheck) {
    return std::nullopt;
  }
  own->current = make_scan(own->key, settings->git, {}, stop);
  return scope_of(*own, need, true);
}

}  // namespace joyride::search
