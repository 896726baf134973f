#include "policy/digest.hpp"

#include <cryptopp/sha.h>

namespace joyride::policy {

std::string Digest::hex() const {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (const auto byte : bytes) {
    text += digits[byte >> 4];
    text += digits[byte & 15];
  }
  return text;
}

struct Hasher::State {
  CryptoPP::SHA256 sha;
};

Hasher::Hasher() : state_(std::make_unique<State>()) {}
Hasher::~Hasher() = default;

Hasher& Hasher::add_raw(std::string_view bytes) {
  state_->sha.Update(reinterpret_cast<const CryptoPP::byte*>(bytes.data()), bytes.size());
  return *this;
}

Digest Hasher::finish() {
  Digest digest;
  state_->sha.Final(digest.bytes.data());
  return digest;
}

}  // namespace joyride::policy
