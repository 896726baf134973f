#include "policy/classifier.hpp"

#include "policy/paths.hpp"
#include "policy/read_only.hpp"
#include "policy/runners.hpp"
#include "policy/shell_line.hpp"
#include "policy/words.hpp"

namespace joyride::policy {
namespace {

// These lists only choose the reason: what is not on the allowlist runs anyway.
constexpr std::string_view altering_programs =
    "apt apt-get cd chmod chown cp curl dd export kill ln mkdir mv nc rm rmdir rsync scp source ssh sudo tee touch "
    "unset wget";
constexpr std::string_view package_managers = "bun cargo gem go npm pip pip3 pnpm poetry uv yarn";
constexpr std::string_view altering_package_verbs = "add ci get i install remove sync uninstall update upgrade";
constexpr std::string_view altering_git_verbs =
    "add am apply checkout cherry-pick clean clone commit config fetch gc init merge mv pull push rebase reset restore "
    "revert rm switch";

bool alters_its_environment(std::span<const std::string> argv) {
  const auto program = file_name(argv.front());
  return lists(altering_programs, program) || (program == "git" && lists(altering_git_verbs, git_subcommand(argv))) ||
         (lists(package_managers, program) && argv.size() > 1 && lists(altering_package_verbs, argv[1]));
}

std::string joined_words(std::span<const std::string> argv) {
  std::string line;
  for (const auto& word : argv) {
    line.append(line.empty() ? "" : " ").append(word);
  }
  return line;
}

std::optional<std::string> label_without_pattern(std::span<const std::string> argv) {
  const auto gives_pattern = [](std::string_view word) {
    if (word.starts_with(":/") || contains(word, "^{/")) {
      return true;
    }
    return word.starts_with("--") ? word.starts_with("--grep")
                                  : word.starts_with('-') && word.find_first_of("GS") != std::string_view::npos;
  };
  const auto verb = argv.front() == "git" ? git_subcommand(argv) : "";
  const bool searches = verb == "grep" || (!verb.empty() && std::ranges::any_of(argv, gives_pattern));
  return searches ? std::optional("git " + std::string(verb)) : std::nullopt;
}

}  // namespace

CommandClass classify(std::span<const std::string> argv, HostRunners host_runners) {
  if (argv.empty()) {
    return {Tier::no_store, {Reason::command_empty}, ""};
  }
  const std::string program(file_name(argv.front()));
  auto read_only = match_read_only(argv);
  if (auto* dependencies = read_only ? std::get_if<Dependencies>(&*read_only) : nullptr) {
    return {Tier::safe_readonly,
            {Reason::hit_command},
            joined_words(argv),
            std::move(*dependencies),
            label_without_pattern(argv)};
  }
  if (auto runner = classify_runner(argv, host_runners)) {
    const bool reusable = runner->reason == Reason::hit_verification;
    return {reusable ? Tier::verification : Tier::diagnostic_store_only,
            std::move(*runner),
            program,
            {.program = argv.front()}};
  }
  if (alters_its_environment(argv)) {
    return {Tier::diagnostic_store_only, {Reason::env_altering}, program};
  }
  return {Tier::diagnostic_store_only, read_only ? std::get<Cause>(*read_only) : Cause{Reason::command_unknown},
          program};
}

CommandClass classify_line(std::string_view line, HostRunners host_runners) {
  if (const auto argv = plain_words(line)) {
    return classify(*argv, host_runners);
  }
  return {Tier::diagnostic_store_only, {Reason::unsafe_syntax}, "a shell line"};
}

}  // namespace joyride::policy
