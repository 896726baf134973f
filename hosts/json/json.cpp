#include "hosts/json/json.hpp"

#include <cryptopp/base64.h>
#include <utf8cpp/utf8.h>

#include <algorithm>

#include "joyride/error.hpp"
#include "joyride/limits.hpp"

namespace joyride::hosts {
namespace {

std::string to_base64(const std::string& bytes) {
  std::string text;
  const CryptoPP::StringSource source(bytes, true, new CryptoPP::Base64Encoder(new CryptoPP::StringSink(text), false));
  return text;
}

std::string from_base64(const std::string& text) {
  std::string bytes;
  const CryptoPP::StringSource source(text, true, new CryptoPP::Base64Decoder(new CryptoPP::StringSink(bytes)));
  // The decoder skips what it does not understand.
  if (to_base64(bytes) != text) {
    throw Error("is not valid base64");
  }
  return bytes;
}

bool holds_written_list(const Json& json) {
  return is_written_list(json) || (json.is_object() && std::any_of(json.begin(), json.end(), holds_written_list));
}

void append_json(std::string& line, const Json& json) {
  if (json.is_binary()) {
    line.append(reinterpret_cast<const char*>(json.get_binary().data()), json.get_binary().size());
  } else if (!holds_written_list(json)) {
    line += to_line(json);
  } else {
    line += json.is_object() ? '{' : '[';
    for (auto part = json.begin(); part != json.end(); ++part) {
      if (json.is_object()) {
        line.append(to_line(part.key())).append(":");
      }
      append_json(line, *part);
      line += ',';
    }
    line.back() = json.is_object() ? '}' : ']';
  }
}

}  // namespace

Json parse_json(std::string_view text) {
  try {
    return Json::parse(text, [](int depth, Json::parse_event_t, Json&) {
      if (depth > limits::json_depth) {
        throw Error("the JSON is nested more than " + std::to_string(limits::json_depth) + " deep");
      }
      return true;
    });
  } catch (const Json::parse_error& error) {
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
      throw Error("the text is UTF-16: save it as UTF-8");
    }
    // The library goes on to quote the input, which could hold a secret.
    const std::string_view what = error.what();
    const auto cause = what.substr(what.find(": ") + 2);
    throw Error("malformed JSON at byte " + std::to_string(error.byte) + ": " +
                std::string(cause.substr(0, cause.find("; last read"))));
  } catch (const Json::out_of_range&) {
    throw Error("malformed JSON: a number is too large");
  }
}

std::string to_line(const Json& json) {
  if (!holds_written_list(json)) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
  }
  std::string line;
  append_json(line, json);
  return line;
}

bool is_written_list(const Json& json) {
  return json.is_array() && !json.empty() && json.front().is_binary();
}

Json as_tree(Json json) {
  return holds_written_list(json) ? Json::parse(to_line(json)) : std::move(json);
}

Json encode_text(std::string bytes) {
  return utf8::is_valid(bytes.begin(), bytes.end()) ? Json(std::move(bytes)) : Json{{"bytes", to_base64(bytes)}};
}

std::string decode_text(const Json& text) {
  if (text.is_string()) {
    return text.get<std::string>();
  }
  if (!text.is_object() || !text.contains("bytes") || !text["bytes"].is_string()) {
    throw Error("must be text");
  }
  return from_base64(text["bytes"].get<std::string>());
}

}  // namespace joyride::hosts
