#include "actors/grep_results.hpp"

#include <tuple>

#include "actors/admission.hpp"
#include "actors/outcomes.hpp"
#include "actors/search_claim.hpp"
#include "policy/decisions.hpp"
#include "policy/switches.hpp"

namespace joyride::actors {
namespace {

/// Goes up when the same request on the same files could give another result.
constexpr int grep_version = 1;

void ask_about_grep(Query& query, const GrepRequest& request, const search::ScanNeed& need) {
  using policy::digest_of;
  const auto options =
      digest_of(grep_version, need.hidden, need.gitignore, need.node_modules, request.scan.limit.value_or(SIZE_MAX),
                request.fixed, static_cast<int>(request.letter_case), request.whole_words, request.lines_before,
                request.lines_after, request.limit_per_file.value_or(SIZE_MAX), static_cast<int>(request.output),
                request.cut_long_lines);
  claim_search(query.claim, {.query = digest_of(request.pattern, request.other_patterns),
                             .folder = digest_of(need.path.folder, request.glob_base),
                             .included = digest_of(request.include_globs, request.types),
                             .excluded = digest_of(request.exclude_globs),
                             .options = options});
}

/// Stops early once it is too long to be stored.
std::string text_to_screen(const GrepResult& result, ByteCount longest) {
  std::string text;
  for (const auto& file : result.files) {
    text.append(file.path).push_back('\n');
    for (const auto& line : file.lines) {
      if (ByteCount{text.size()} > longest) {
        return text;
      }
      text.append(line.text).push_back('\n');
    }
  }
  for (const auto& path : result.binary_matches) {
    text.append(path).push_back('\n');
  }
  return text;
}

void store_grep(Core& core, const SharedClaim& claim, const GrepResult& result) {
  const auto fill = [&](Deposit& deposit) {
    const auto text = text_to_screen(result, core.config().budgets.per_entry);
    auto bytes = text.size() + result.binary_matches.size() * sizeof(std::string);
    for (const auto& file : result.files) {
      bytes += sizeof file + file.lines.size() * sizeof(GrepLine);
    }
    auto refusal = open_deposit(core, claim, deposit);
    if (refusal = refusal ? refusal : weigh(core, {text}, bytes, deposit); !refusal) {
      deposit.entry->value = result;
    }
    return refusal;
  };
  // Waited for, so that a repeat straight after the answer hits.
  std::ignore = core.deposit(fill).get();
}

Decision decide_without_proof(Core& core, const GrepRequest& request, const search::ScanNeed& need) {
  const auto off = policy::switched_off(core.switches(), CacheKind::workspace_index);
  const auto cause = !need.path.file.empty()            ? policy::Cause{Reason::search_disabled, "for a single file"}
                     : need.caching == ScanCaching::off ? policy::Cause{Reason::search_disabled, "by the cache option"}
                                                        : policy::Cause{Reason::unwatched};
  auto decision = policy::decide(off.value_or(cause), Operation::lookup);
  if (core.has_actors()) {
    record(core.runtime(), {{Operation::lookup, decision, *request.scan.task, search_label}});
  }
  return decision;
}

}  // namespace

GrepResult grep_for_task(Core& core, const GrepRequest& request, const search::ScanNeed& need, search::Grep& grep) {
  const auto fingerprint = grep.fingerprint();
  if (!fingerprint) {
    auto result = grep.run();
    result.decision = decide_without_proof(core, request, need);
    return result;
  }
  const policy::Declarations files{.files = {{"the searched files", fingerprint->hex()}}};
  const auto prepare = [&](Query& query) {
    ask_about_grep(query, request, need);
    query.declared = files;
    query.claim.proof = std::make_shared<policy::Proof>(policy::Proof{.declared = files});
  };
  auto found = core.find(*request.scan.task, prepare).get();
  auto result = found.entry ? std::any_cast<const GrepResult&>(found.entry->value) : grep.run();
  if (found.entry) {
    result.facts.freshness = Freshness::live;
    result.files_read = 0;
  } else if (found.claim && result.facts.skipped == 0) {
    store_grep(core, found.claim, result);
  }
  result.decision = std::move(found.decision);
  return result;
}

}  // namespace joyride::actors
