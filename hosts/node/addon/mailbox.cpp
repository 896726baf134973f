#include "hosts/node/addon/mailbox.hpp"

#include <utility>

namespace joyride::hosts::node {

std::shared_ptr<Mailbox> Mailbox::open(const Napi::Function& receiver, std::function<void()> on_gone) {
  auto mailbox = std::make_shared<Mailbox>();
  const auto finalise = [mailbox, on_gone = std::move(on_gone)](Napi::Env, void*, std::nullptr_t*) {
    if (mailbox->take_route()) {
      on_gone();
    }
  };
  // The queue has no limit, so a sender never waits with our lock held. Senders pace themselves by `ask`.
  mailbox->route_ =
      Route::New(receiver.Env(), receiver, "joyride", 0, 1, nullptr, finalise, static_cast<void*>(nullptr));
  mailbox->keep_event_loop_alive(receiver.Env(), false);
  return mailbox;
}

void Mailbox::post(Letter letter) {
  const std::lock_guard lock(mutex_);
  send(std::move(letter));
}

bool Mailbox::ask(Letter letter) {
  std::unique_lock lock(mutex_);
  const auto question = letter.question = ++last_question_;
  if (!send(std::move(letter))) {
    return false;
  }
  answered_.wait(lock, [&] { return !route_ || answers_.contains(question); });
  const auto answer = answers_.extract(question);
  return answer && answer.mapped();
}

void Mailbox::answer(std::int64_t question, bool succeeded) {
  const std::lock_guard lock(mutex_);
  answers_[question] = succeeded;
  answered_.notify_all();
}

void Mailbox::keep_event_loop_alive(Napi::Env env, bool alive) {
  if (route_) {
    alive ? route_->Ref(env) : route_->Unref(env);
  }
}

void Mailbox::close() {
  if (const auto route = take_route()) {
    route->Release();
  }
}

bool Mailbox::send(Letter letter) {
  if (!route_) {
    return false;
  }
  auto* owned_by_queue = new Letter(std::move(letter));
  if (route_->NonBlockingCall(owned_by_queue) != napi_ok) {
    delete owned_by_queue;
    return false;
  }
  return true;
}

std::optional<Mailbox::Route> Mailbox::take_route() {
  const std::lock_guard lock(mutex_);
  answered_.notify_all();
  return std::exchange(route_, std::nullopt);
}

void Mailbox::deliver(Napi::Env env, Napi::Function receiver, std::nullptr_t* /*context*/, Letter* letter) {
  const std::unique_ptr<Letter> owned(letter);
  if (env != nullptr) {
    receiver.Call({Napi::Value::From(env, letter->request), Napi::Value::From(env, letter->subject),
                   Napi::Value::From(env, letter->body), Napi::Value::From(env, letter->question)});
  }
}

}  // namespace joyride::hosts::node
