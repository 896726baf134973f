#include "hosts/json/method.hpp"

namespace joyride::hosts {
namespace {

using NamedTexts = std::map<std::string, std::string>;

Command command_of(const Call& call) {
  return {call.task(), call.params.required("command"), call.params.get("cwd"), call.params.get<NamedTexts>("env"),
          call.params.get("inheritEnv", true)};
}

void execute_command(const Call& call) {
  ExecuteOptions options{.timeout = call.params.optional<Duration>("timeoutMs"), .stop = call.caller.stop};
  if (call.params.get<bool>("stream")) {
    options.on_output = [notify = call.caller.notify](Stream stream, std::string_view bytes) {
      notify("command.output", {{"stream", name_of(stream)}, {"data", encode_text(std::string(bytes))}});
    };
  }
  call.answer(call.engine.execute(command_of(call), std::move(options)));
}

void look_up_command(const Call& call) {
  const auto* json = call.params.find("proof");
  if (json == nullptr) {
    return call.answer(call.engine.lookup(command_of(call)));
  }
  const Fields proof(*json, "fileHashes runtimeVersion toolVersion");
  call.answer(call.engine.lookup(
      command_of(call), {proof.get<NamedTexts>("fileHashes"), proof.get("runtimeVersion"), proof.get("toolVersion")}));
}

void store_command(const Call& call) {
  CommandOutput output{call.params.required<int>("exitCode"), call.params.get("stdout"), call.params.get("stderr")};
  const bool diagnostic = call.params.get<bool>("diagnosticOnly");
  auto ticket = call.service.tickets()->take<CommandOutput>(call.params.required("ticket"));
  call.answer(diagnostic ? call.engine.store_diagnostic(std::move(ticket), std::move(output))
                         : call.engine.store(std::move(ticket), std::move(output)));
}

void read_output(const Call& call) {
  OutputQuery query{call.task(), call.params.get("command")};
  const auto head = call.params.optional<std::uint64_t>("head");
  const auto tail = call.params.optional<std::uint64_t>("tail");
  const auto pattern = call.params.optional<std::string>("pattern");
  if (tail && (head || pattern)) {
    throw Error(R"("tail" cannot go with "head" or "pattern")");
  }
  query.excerpt = pattern ? Excerpt::matches : head ? Excerpt::head : Excerpt::tail;
  query.lines = head.value_or(tail.value_or(query.lines));
  query.pattern = pattern.value_or("");
  call.answer(call.engine.read_output(std::move(query)));
}

}  // namespace

std::span<const Method> command_methods() {
  static constexpr auto methods = std::to_array<Method>({
      {"command.classify", "command",
       [](const Call& call) { call.answer(call.engine.classify(call.params.required("command"))); }},
      {"command.execute", "task command cwd env inheritEnv timeoutMs stream", execute_command},
      {"command.readOutput", "task command head tail pattern", read_output},
      {"command.lookup", "task command cwd env inheritEnv proof", look_up_command},
      {"command.store", "ticket exitCode stdout stderr diagnosticOnly", store_command},
  });
  return methods;
}

}  // namespace joyride::hosts
