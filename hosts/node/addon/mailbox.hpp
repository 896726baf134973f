#pragma once

#include <napi.h>

#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

namespace joyride::hosts::node {

struct Letter {
  std::int64_t request;
  /// "result", "error", "rows" for a part of a long result, or the method of a notification.
  std::string subject;
  /// JSON, or an error's message.
  std::string body;
  /// What JavaScript answers a question under. Zero if no answer is awaited.
  std::int64_t question = 0;
};

/// Carries letters from any thread to one JavaScript function. It may outlive that function's environment.
class Mailbox {
 public:
  /// `on_gone` runs on the JavaScript thread if the environment ends first, as that of a terminated worker does.
  static std::shared_ptr<Mailbox> open(const Napi::Function& receiver, std::function<void()> on_gone);

  void post(Letter letter);
  /// Waits for JavaScript's answer. False if that is a failure, or if the mailbox closes first.
  bool ask(Letter letter);

  // The rest is for the JavaScript thread.
  void answer(std::int64_t question, bool succeeded);
  void keep_event_loop_alive(Napi::Env env, bool alive);
  /// Fails the open questions, and drops later letters.
  void close();

 private:
  static void deliver(Napi::Env env, Napi::Function receiver, std::nullptr_t* context, Letter* letter);
  using Route = Napi::TypedThreadSafeFunction<std::nullptr_t, Letter, deliver>;

  /// Called with the lock held.
  bool send(Letter letter);
  /// Stops all use of the route, and gives it to the first caller.
  std::optional<Route> take_route();

  std::mutex mutex_;
  std::condition_variable answered_;
  std::optional<Route> route_;
  std::int64_t last_question_ = 0;
  std::map<std::int64_t, bool> answers_;
};

}  // namespace joyride::hosts::node
