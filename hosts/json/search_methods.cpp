#include "hosts/json/method.hpp"
#include "hosts/json/search_codec.hpp"

#define SCAN_OPTIONS " path hidden gitignore includeNodeModules limit cache task"

namespace joyride::hosts {
namespace {

template <class Request>
Request from_caller(const Call& call, Request request) {
  request.scan.workspace = call.service.path_from_root("");
  request.scan.stop = call.caller.stop;
  return request;
}

void search_by_glob(const Call& call) {
  const bool in_columns = call.params.get("columns", false);
  call.answer(call.engine.glob(from_caller(call, decode_glob(call.params))),
              [=](const GlobResult& result) { return in_columns ? encode_in_columns(result) : encode(result); });
}

void search_by_name(const Call& call) {
  call.answer(call.engine.find(from_caller(call, decode_find(call.params))),
              [](const FindResult& result) { return encode(result); });
}

void search_by_content(const Call& call) {
  const auto request = from_caller(call, decode_grep(call.params));
  call.answer(call.engine.grep(request), [request](const GrepResult& result) { return encode(result, request); });
}

void invalidate_scans(const Call& call) {
  const auto path = call.params.optional<std::string>("path");
  const auto new_path = call.params.optional<std::string>("newPath");
  if (new_path) {
    call.answer(call.engine.invalidate_after_rename(call.service.path_from_root(call.params.required("path")),
                                                    call.service.path_from_root(*new_path)));
  } else {
    call.answer(call.engine.invalidate_scans(path ? call.service.path_from_root(*path) : ""));
  }
}

void tell_scan_status(const Call& call) {
  call.answer(call.engine.scan_status(call.service.path_from_root(call.params.get("workspace"))),
              [](const ScanStatus& status) { return encode(status); });
}

}  // namespace

std::span<const Method> search_methods() {
  static constexpr auto methods = std::to_array<Method>({
      {"search.glob", "pattern type newestFirst withMtime columns" SCAN_OPTIONS, search_by_glob},
      {"search.find", "query type" SCAN_OPTIONS, search_by_name},
      {"search.grep",
       "pattern otherPatterns fixed ignoreCase smartCase wholeWords includeGlobs excludeGlobs types context before "
       "after globBase limitPerFile output cutLongLines" SCAN_OPTIONS,
       search_by_content},
      {"scan.invalidate", "path newPath", invalidate_scans},
      {"scan.status", "workspace", tell_scan_status},
  });
  return methods;
}

}  // namespace joyride::hosts

#undef SCAN_OPTIONS
