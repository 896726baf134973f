#include "hosts/json/text_file.hpp"

#include <cerrno>
#include <fstream>
#include <iterator>
#include <system_error>

#include "joyride/error.hpp"

namespace joyride::hosts {

std::string read_text_file(const std::string& path) {
  try {
    std::ifstream file;
    file.exceptions(std::ios::failbit);
    file.open(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
  } catch (const std::ios::failure&) {
    throw Error("cannot read " + path + ": " + std::generic_category().message(errno));
  }
}

}  // namespace joyride::hosts
