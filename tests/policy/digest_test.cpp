#include "policy/digest.hpp"

#include <catch2/catch.hpp>

namespace joyride::policy {

TEST_CASE("raw bytes hash to their SHA-256") {
  CHECK(Hasher().add_raw("abc").finish().hex() == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST_CASE("moving the border between two fields changes the digest") {
  CHECK(Hasher().add("ab").add("c").finish() != Hasher().add("a").add("bc").finish());
}

}  // namespace joyride::policy
