// One engine, reached by method name and JSON text. src/addon.ts declares what this file exports.
#include <thread>
#include <utility>

#include "hosts/json/config_codec.hpp"
#include "hosts/json/service.hpp"
#include "hosts/node/addon/mailbox.hpp"

namespace joyride::hosts::node {
namespace {

using Arguments = Napi::CallbackInfo;

/// V8's limit.
constexpr std::size_t longest_string = (1U << 29) - 24;

struct ServedEngine {
  explicit ServedEngine(Config config) : engine(std::move(config)) {}

  Engine engine;
  Service service{engine, "."};
};

/// Sends the blocks of a long list ahead of the result, so that the event loop gets a turn between them.
void send_long_lists(Json& result, const Caller& caller) {
  for (auto field = result.begin(); field != result.end(); ++field) {
    if (is_written_list(*field) && field->size() > 1) {
      for (auto& block : std::exchange(*field, Json::array())) {
        if (!caller.stop.stop_requested()) {
          Json part{{field.key(), Json::array()}};
          part.front().push_back(std::move(block));
          caller.notify("rows", std::move(part));
        }
      }
    }
  }
}

Letter reply_to(std::int64_t request, const std::function<Json()>& take, const Caller& caller) {
  try {
    auto result = take();
    send_long_lists(result, caller);
    auto body = to_line(result);
    if (body.size() > longest_string) {
      throw Error("the result is too large for a JavaScript string: stream it with onOutput");
    }
    return {request, "result", std::move(body)};
  } catch (const std::exception& error) {
    return {request, "error", error.what()};
  }
}

Caller caller_for(std::int64_t request, const std::shared_ptr<Mailbox>& mailbox, std::stop_token stop) {
  // Waiting paces a command's output to the event loop, and lets a cancel await a cleanup handler.
  const auto notify = [request, mailbox](std::string_view method, const Json& params) {
    if (!mailbox->ask({request, std::string(method), to_line(params)})) {
      throw Error("the JavaScript handler failed");
    }
  };
  Caller caller{nullptr, notify, std::move(stop)};
  caller.done = [request, mailbox, caller](const auto& take) { mailbox->post(reply_to(request, take, caller)); };
  return caller;
}

std::int64_t number_in(const Napi::Value& value) {
  return value.As<Napi::Number>().Int64Value();
}

Json json_in(const Napi::Value& value) {
  return parse_json(value.As<Napi::String>().Utf8Value());
}

class NativeEngine : public Napi::ObjectWrap<NativeEngine> {
 public:
  static Napi::Function define(Napi::Env env) {
    return DefineClass(
        env, "NativeEngine",
        {InstanceMethod<&NativeEngine::call>("call"), InstanceMethod<&NativeEngine::stop>("stop"),
         InstanceMethod<&NativeEngine::forget>("forget"), InstanceMethod<&NativeEngine::answer>("answer"),
         InstanceMethod<&NativeEngine::release>("release"), InstanceMethod<&NativeEngine::join>("join")});
  }

  explicit NativeEngine(const Arguments& arguments) : ObjectWrap(arguments) {
    try {
      served_ = std::make_unique<ServedEngine>(decode_config(json_in(arguments[0])));
    } catch (const std::exception& error) {
      throw Napi::Error::New(Env(), error.what());
    }
    mailbox_ = Mailbox::open(arguments[1].As<Napi::Function>(), [this] { start_release(); });
  }

  ~NativeEngine() override { start_release(); }

 private:
  void call(const Arguments& arguments) {
    const auto request = number_in(arguments[0]);
    const auto caller = caller_for(request, mailbox_, open_requests_[request].get_token());
    mailbox_->keep_event_loop_alive(Env(), true);
    try {
      if (!served_) {
        throw Error("JoyRide has shut down");
      }
      served_->service.call(arguments[1].As<Napi::String>().Utf8Value(), json_in(arguments[2]), caller);
    } catch (const Error& error) {
      mailbox_->post({request, "error", error.what()});
    }
  }

  void stop(const Arguments& arguments) {
    if (const auto found = open_requests_.find(number_in(arguments[0])); found != open_requests_.end()) {
      found->second.request_stop();
    }
  }

  void forget(const Arguments& arguments) {
    open_requests_.erase(number_in(arguments[0]));
    mailbox_->keep_event_loop_alive(Env(), !open_requests_.empty());
  }

  void answer(const Arguments& arguments) { mailbox_->answer(number_in(arguments[0]), arguments[1].ToBoolean()); }

  void release(const Arguments& /*arguments*/) { start_release(); }

  void join(const Arguments& /*arguments*/) { releasing_ = {}; }

  void start_release() {
    if (!served_) {
      return;
    }
    for (auto& [request, stop] : open_requests_) {
      stop.request_stop();
    }
    mailbox_->close();
    // The engine's destructor waits for commands and threads.
    releasing_ = std::jthread([served = std::move(served_)]() mutable { served = nullptr; });
  }

  std::unique_ptr<ServedEngine> served_;
  std::shared_ptr<Mailbox> mailbox_;
  std::map<std::int64_t, std::stop_source> open_requests_;
  std::jthread releasing_;
};

Napi::Object initialise(Napi::Env env, Napi::Object exports) {
  exports.Set("NativeEngine", NativeEngine::define(env));
  return exports;
}

}  // namespace

NODE_API_MODULE(joyride, initialise)

}  // namespace joyride::hosts::node
