#include "hosts/json/service.hpp"

#include <algorithm>
#include <filesystem>
#include <future>

#include "hosts/json/method.hpp"

namespace joyride::hosts {
namespace {

const Method& method_named(std::string_view name) {
  const auto found = std::ranges::find(all_methods(), name, &Method::name);
  if (found == all_methods().end()) {
    throw UnknownMethod("unknown method \"" + std::string(name.substr(0, 64)) + "\"");
  }
  return *found;
}

}  // namespace

const std::vector<Method>& all_methods() {
  static const auto all = [] {
    std::vector<Method> methods;
    for (const auto group : {task_methods(), command_methods(), entry_methods(), search_methods(), report_methods()}) {
      methods.insert(methods.end(), group.begin(), group.end());
    }
    return methods;
  }();
  return all;
}

void Service::check(std::string_view method, const Json& params) {
  const Fields fields(params, method_named(method).parameters);
}

void Service::call(std::string_view method, const Json& params, const Caller& caller) {
  try {
    const auto& found = method_named(method);
    found.handle({*this, engine_, Fields(params, found.parameters), caller});
  } catch (...) {
    caller.fail(std::current_exception());
  }
}

Json Service::call(std::string_view method, const Json& params) {
  const auto promise = std::make_shared<std::promise<Json>>();
  auto result = promise->get_future();
  call(method, params, {[promise](const std::function<Json()>& take) {
         try {
           promise->set_value(take());
         } catch (...) {
           promise->set_exception(std::current_exception());
         }
       }});
  return as_tree(result.get());
}

std::string Service::path_from_root(const std::string& path) const {
  return path.empty() ? root_ : (std::filesystem::path(root_) / path).native();
}

}  // namespace joyride::hosts
