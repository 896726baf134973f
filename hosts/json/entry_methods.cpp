#include "hosts/json/method.hpp"

namespace joyride::hosts {
namespace {

Generation generation_of(const Call& call) {
  return Generation{call.params.required<std::uint64_t>("generation")};
}

void look_up_search(const Call& call) {
  using Globs = std::vector<std::string>;
  const auto& params = call.params;
  call.answer(call.engine.lookup(SearchQuery{call.task(), params.required("query"), params.get("cwd"),
                                             params.get<Globs>("includeGlobs"), params.get<Globs>("excludeGlobs"),
                                             params.get("caseSensitive", true), params.get("implementation")}));
}

void look_up_file(const Call& call) {
  call.answer(
      call.engine.lookup(FileMetadataQuery{call.task(), call.params.required("path"), call.params.get("topic")}));
}

void look_up_diff(const Call& call) {
  call.answer(call.engine.lookup(DiffQuery{call.task(), call.params.required("path"), call.params.required("baseHash"),
                                           call.params.required("targetHash")}));
}

void store_value(const Call& call) {
  auto value = call.params.required("value");
  auto ticket = call.service.tickets()->take<std::string>(call.params.required("ticket"));
  call.answer(call.engine.store(std::move(ticket), std::move(value)));
}

void look_up_entry(const Call& call) {
  call.answer(call.engine.lookup(TaskEntryQuery{call.task(), call.params.required("name")}));
}

void store_entry(const Call& call) {
  call.answer(call.engine.store(TaskEntry{call.task(), generation_of(call), call.params.required("name"),
                                          call.params.required("value"), call.params.optional<Duration>("ttlMs")}));
}

void store_scratch(const Call& call) {
  const auto& params = call.params;
  ScratchArtifact artifact{
      TaskId(params.get("task")),     generation_of(call),          params.get("kind"), params.get("content"),
      params.get<ByteCount>("bytes"), params.get<Duration>("ttlMs")};
  if (auto id = params.optional<std::string>("cleanupId")) {
    artifact.cleanup = [notify = call.caller.notify, id = encode_text(std::move(*id))] {
      notify("scratch.cleanup", {{"cleanupId", id}});
    };
  }
  call.answer(call.engine.store(std::move(artifact)));
}

}  // namespace

std::span<const Method> entry_methods() {
  static constexpr auto methods = std::to_array<Method>({
      {"search.lookup", "task query cwd includeGlobs excludeGlobs caseSensitive implementation", look_up_search},
      {"file.lookup", "task path topic", look_up_file},
      {"diff.lookup", "task path baseHash targetHash", look_up_diff},
      {"value.store", "ticket value", store_value},
      {"entry.lookup", "task name", look_up_entry},
      {"entry.store", "task generation name value ttlMs", store_entry},
      {"scratch.store", "task generation kind content bytes ttlMs cleanupId", store_scratch},
  });
  return methods;
}

}  // namespace joyride::hosts
