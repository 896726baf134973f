// The Engine's glob, find and grep. Each runs off the actors, with a scan that it borrows from the scanner.
#include <numeric>

#include "actors/errand.hpp"
#include "actors/grep_results.hpp"
#include "actors/scanner.hpp"
#include "joyride/engine.hpp"
#include "joyride/limits.hpp"
#include "search/find.hpp"
#include "search/glob.hpp"
#include "search/parallel.hpp"
#include "workspace/own_descriptors.hpp"
#include "workspace/real_path.hpp"

namespace joyride {
namespace {

using namespace actors;
using search::ScanNeed;
using search::ScanSource;

std::string workspace_or_current(const std::string& workspace) {
  return workspace::real_folder(workspace.empty() ? "." : workspace, "workspace");
}

void require_within(std::size_t limit, std::string_view what, std::size_t bytes) {
  if (bytes > limit) {
    throw Error(std::string(what) + " longer than " + std::to_string(limit) + " bytes");
  }
}

/// As if written one a line, so that any number of empty ones is too many as well.
std::size_t bytes_in(const std::vector<std::string>& texts) {
  return std::accumulate(texts.begin(), texts.end(), 0UL, [](auto sum, auto& text) { return sum + text.size() + 1; });
}

void require_within_limits(const GlobRequest& request) {
  require_within(limits::glob_bytes, "the glob is", request.pattern.size());
}

void require_within_limits(const FindRequest& request) {
  require_within(limits::glob_bytes, "the query is", request.query.size());
}

void require_within_limits(const GrepRequest& request) {
  require_within(limits::pattern_bytes, "the pattern is", request.pattern.size() + bytes_in(request.other_patterns));
  require_within(limits::glob_bytes, "the globs are",
                 request.glob_base.size() + bytes_in(request.include_globs) + bytes_in(request.exclude_globs));
}

/// One search, from its request to its result.
template <class Request, class Result>
struct SearchJob {
  ScanNeed (*need_of)(const ScanOptions&, const std::string&);
  Result (*search)(Core&, const Request&, ScanSource&, const std::stop_token&);
  Request request;
  /// While it is held, a cancel of the task waits for the search to stop.
  TaskLease task{};
  ScanNeed need{};
  std::shared_ptr<const policy::Environment> environment{};
  std::optional<Pending<SharedScanSource>> borrowed{};

  /// On the caller's thread, since a host may change its variables and its directory at any later time.
  void prepare(Core& core, const Token& until_lent) {
    require_within_limits(request);
    const auto& options = request.scan;
    task = options.task ? core.tasks().lease(*options.task) : TaskLease{workspace_or_current(options.workspace)};
    need = need_of(options, task.workspace);
    if (need.caching != ScanCaching::off && core.has_actors() && core.switches().mode == Mode::enabled) {
      borrowed = core.borrow_scan(task.workspace, need, until_lent);
    }
    environment = workspace::process_environment();
  }

  Result run(Core& core) {
    const workspace::PinnedEnvironment pin(environment);
    const std::stop_source stop;
    const auto forward = [&] { stop.request_stop(); };
    const std::stop_callback on_request(request.scan.stop, forward);
    const std::stop_callback on_cancel(task.stop, forward);
    const std::stop_callback on_closing(core.runtime().closing(), forward);
    const auto source = borrowed ? std::move(*borrowed).get() : nullptr;
    const auto walk = [&] {
      ScanSource own{need, std::make_shared<const search::ScanSettings>(scan_settings(core.config()))};
      return search(core, request, own, stop.get_token());
    };
    try {
      return source ? search(core, request, *source, stop.get_token()) : walk();
    } catch (const workspace::Shortage&) {
      Result result;
      workspace::with_own_descriptors([&] {
        const workspace::PinnedEnvironment pin_on_that_thread(environment);
        result = walk();
      });
      return result;
    }
  }
};

template <class Request, class Result>
Pending<Result> start_search(const std::shared_ptr<Core>& core, SearchJob<Request, Result> job) {
  if (core->tasks().is_forked()) {
    return at_once<Result>([core, job]() mutable {
      job.prepare(*core, {});
      return job.run(*core);
    });
  }
  const auto errand = std::make_shared<Errand>(core->pool());
  const auto start = [&](Reply<Result> reply) {
    const auto until_lent = on_release([errand] { errand->leave_to_worker(); });
    job.prepare(*core, until_lent);
    errand->assign([core, job = std::move(job), reply = std::move(reply)]() mutable {
      const search::HelpFrom help(*core->pool());
      try {
        reply->give(job.run(*core));
      } catch (...) {
        reply->refuse(std::current_exception());
      }
    });
  };
  return Errand::before(errand, core->ask<Result>(start));
}

Pending<void> invalidate_paths(Core& core, std::vector<std::string>&& paths) {
  return core.ask<Done, void>([&](Reply<Done> reply) {
    for (auto& path : paths) {
      path = path.empty() ? "/" : search::resolve_changed_path(path);
    }
    if (core.has_actors()) {
      core.runtime().to_scanner(InvalidateScans{std::move(paths), std::move(reply)});
    } else {
      reply->give({});
    }
  });
}

}  // namespace

Pending<GlobResult> Engine::glob(GlobRequest request) {
  const auto glob = [](Core&, const GlobRequest& asked, ScanSource& source, const std::stop_token& stop) {
    return search::glob(asked, source, stop);
  };
  return start_search<GlobRequest, GlobResult>(core_, {ScanNeed::of_listing, glob, std::move(request)});
}

Pending<FindResult> Engine::find(FindRequest request) {
  const auto find = [](Core&, const FindRequest& asked, ScanSource& source, const std::stop_token& stop) {
    return search::find(asked, source, stop);
  };
  return start_search<FindRequest, FindResult>(core_, {ScanNeed::of_listing, find, std::move(request)});
}

Pending<GrepResult> Engine::grep(GrepRequest request) {
  const auto grep = [](Core& core, const GrepRequest& asked, ScanSource& source, const std::stop_token& stop) {
    search::Grep prepared(asked, source, stop);
    return asked.scan.task ? grep_for_task(core, asked, source.need, prepared) : prepared.run();
  };
  return start_search<GrepRequest, GrepResult>(core_, {ScanNeed::of_grep, grep, std::move(request)});
}

Pending<void> Engine::invalidate_scans(const std::string& path) {
  return invalidate_paths(*core_, {path});
}

Pending<void> Engine::invalidate_after_rename(const std::string& old_path, const std::string& new_path) {
  return invalidate_paths(*core_, {old_path, new_path});
}

Pending<ScanStatus> Engine::scan_status(const std::string& workspace) {
  return core_->ask<ScanStatus>([&](Reply<ScanStatus> reply) {
    if (auto root = workspace_or_current(workspace); core_->has_actors() && core_->switches().mode == Mode::enabled) {
      core_->runtime().to_snapshot(FillScanStatus{std::move(root), std::move(reply)});
    } else {
      reply->give({});
    }
  });
}

}  // namespace joyride
