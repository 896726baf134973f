#pragma once

#include <functional>
#include <memory>
#include <span>
#include <stop_token>
#include <string>

#include "hosts/json/fields.hpp"
#include "hosts/json/result_codec.hpp"
#include "hosts/json/ticket_book.hpp"

namespace joyride::hosts {

/// One client of a Service. Its functions may be called on any thread.
struct Caller {
  /// Called once, with a function that returns the result or throws its Error. The result is fit for `to_line`, and
  /// needs `as_tree` before a search's rows can be read.
  std::function<void(const std::function<Json()>&)> done;
  /// Takes what comes besides the result: streamed output, and requests for cleanup, which can come much later.
  std::function<void(std::string_view method, Json params)> notify = [](auto, const auto&) {};
  std::stop_token stop{};

  void fail(const std::exception_ptr& error) const {
    done([&]() -> Json { std::rethrow_exception(error); });
  }
};

class UnknownMethod : public Error {
 public:
  using Error::Error;
};

/// The public API by method name, in JSON. Every interface that speaks JSON goes through it.
class Service {
 public:
  /// Paths that belong to no task are relative to `root`.
  Service(Engine& engine, std::string root) : engine_(engine), root_(std::move(root)) {}

  /// Returns at once.
  void call(std::string_view method, const Json& params, const Caller& caller);
  /// Blocks. Throws Error.
  Json call(std::string_view method, const Json& params);

  /// Throws Error for an unknown method or parameter, and does nothing else.
  static void check(std::string_view method, const Json& params);

  Engine& engine() const { return engine_; }
  std::string path_from_root(const std::string& path) const;
  const std::shared_ptr<TicketBook>& tickets() const { return tickets_; }

 private:
  Engine& engine_;
  std::string root_;
  std::shared_ptr<TicketBook> tickets_ = std::make_shared<TicketBook>();
};

}  // namespace joyride::hosts
