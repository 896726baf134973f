#include "actors/classifier.hpp"

#include <algorithm>

#include "actors/outcomes.hpp"
#include "policy/classifier.hpp"
#include "policy/decisions.hpp"
#include "policy/paths.hpp"
#include "policy/secrets.hpp"
#include "policy/shell_line.hpp"
#include "policy/switches.hpp"

namespace joyride::actors {
namespace {

/// Going back to an earlier state of the files hits, if its proof is among these.
constexpr std::size_t proofs_kept_per_check = 4;

policy::CommandClass classify_request(const CommandRequest& request, const Config& config) {
  const auto* line = std::get_if<std::string>(&request.text);
  return line != nullptr ? policy::classify_line(*line, config.runners)
                         : policy::classify(std::get<std::vector<std::string>>(request.text), config.runners);
}

std::optional<policy::Cause> gap_in_proof(const Query& query) {
  if (query.command->proving == Proving::traced) {
    return std::nullopt;
  }
  if (query.declared.files.empty()) {
    return policy::Cause{Reason::missing_file_hashes};
  }
  for (const auto* values : {&query.declared.files, &query.declared.versions}) {
    const auto blank = std::ranges::find_if(*values, [](const auto& each) { return each.second.empty(); });
    if (blank != values->end()) {
      return policy::Cause{Reason::incomplete_proof, blank->first};
    }
  }
  return std::nullopt;
}

/// Fills in the claim, and returns what rules out reuse.
std::optional<policy::Cause> prepare_claim(Query& query, policy::CommandClass found) {
  using policy::Input;
  auto& claim = query.claim;
  const auto& request = *query.command;
  const bool is_check = found.tier == Tier::verification;
  const auto text = std::visit([](const auto& either) { return policy::digest_of(either); }, request.text);
  claim.key = policy::make_key(is_check ? policy::KeySpace::verification : policy::KeySpace::command_result, text,
                               request.text.index(), query.cwd, query.environment->digest(), request.context,
                               is_check ? static_cast<int>(request.proving) : 0);
  const bool is_forced_check =
      request.proving == Proving::traced &&
      (found.cause.reason == Reason::real_run_requested || found.cause.reason == Reason::not_a_check);
  claim.kind = is_check || is_forced_check ? CacheKind::verification : CacheKind::hot_execution;
  if (is_check || is_forced_check) {
    const auto* line = std::get_if<std::string>(&request.text);
    claim.command = line != nullptr ? policy::digest_of(policy::plain_words(*line).value()) : text;
  }
  claim.hit_reason = found.cause.reason;
  claim.versions = is_check ? proofs_kept_per_check : 1;
  const bool about_workspace =
      is_check || found.dependencies.inputs.overlaps({Input::git_refs, Input::folder_names, Input::folder_details});
  claim.safety = about_workspace ? policy::Safety::workspace : policy::Safety::machine;

  if (const auto rerun = (*query.environment)["JOYRIDE_RERUN"]; !query.must_run && !rerun.empty() && rerun != "0") {
    query.must_run = {Reason::real_run_requested, "JOYRIDE_RERUN"};
  }
  query.dependencies = std::move(found.dependencies);
  if (is_check && request.proving == Proving::supplied) {
    query.dependencies.inputs = {Input::named_files, Input::project_state};
    for (const auto& [path, hash] : query.declared.files) {
      query.dependencies.operands.push_back(path);
      // A host that starts its paths at the workspace must not go unchecked.
      if (query.cwd != claim.workspace) {
        query.dependencies.operands.push_back(policy::join_path(claim.workspace, path));
      }
    }
  }
  if (!is_check && found.tier != Tier::safe_readonly) {
    return found.cause;
  }
  if (const auto& hook = query.environment->shell_hook(); hook && std::holds_alternative<std::string>(request.text)) {
    return policy::Cause{Reason::runs_other_programs, "the variable " + *hook};
  }
  if (request.on_terminal && !is_check) {
    return policy::Cause{Reason::runs_other_programs, "a pager, on a terminal"};
  }
  return is_check ? gap_in_proof(query) : std::nullopt;
}

}  // namespace

Classification describe_line(const std::string& line, const Config& config) {
  const auto found = policy::classify_line(line, config.runners);
  const auto message = found.tier == Tier::safe_readonly  ? "This form of the command only reads"
                       : found.tier == Tier::verification ? "This is a check, which is reused on a proof of its inputs"
                                                          : policy::message_for(found.cause);
  return {found.tier, found.cause.reason, message, found.dependencies.inputs.meanings()};
}

void Classifier::handle(Classify& message) {
  message.reply->give(describe_line(message.line, context_.config()));
}

void Classifier::handle(ClassifyLookup& message) {
  auto& query = *message.query;
  auto found = classify_request(*query.command, context_.config());
  if (found.tier == Tier::no_store) {
    return answer_without_ticket(context_, query, found.cause);
  }
  if (policy::holds_secret(found.label)) {
    return answer_without_ticket(context_, query, {Reason::secret_detected});
  }
  query.claim.label = policy::shortened(found.discreet_label.value_or(found.label));
  const auto obstacle = prepare_claim(query, std::move(found));
  if (const auto cause = policy::switched_off(query.claim.switches, query.claim.kind)) {
    answer_without_ticket(context_, query, *cause);
  } else if (obstacle) {
    query.claim.reusable = false;
    query.miss = *obstacle;
    answer_with_ticket(context_, query);
  } else {
    const auto kind = query.claim.kind;
    context_.to_cache(kind, Find{std::move(message.query)});
  }
}

}  // namespace joyride::actors
