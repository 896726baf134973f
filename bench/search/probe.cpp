// Times searches through the public API. Each line of input is "KIND TEXT", and each answer "MILLISECONDS COUNT".
#include <iostream>
#include <thread>

#include "joyride/joyride.hpp"

namespace {

using namespace joyride;

std::size_t perform(Engine& engine, std::string_view kind, const std::string& text) {
  const ScanOptions scan{.hidden = false,
                         .include_node_modules = true,
                         .cache = kind.starts_with("fresh-") ? ScanCaching::off : ScanCaching::live};
  if (kind.ends_with("glob")) {
    return engine.glob({text, scan, EntryType::file, false, scan.cache == ScanCaching::live}).get().entries.size();
  }
  if (kind == "find") {
    FindRequest request{text, scan};
    request.scan.limit = 20;
    return engine.find(request).get().entries.size();
  }
  if (kind == "ready") {
    while (!engine.scan_status().get().index_ready) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return engine.scan_status().get().index_bytes;
  }
  std::size_t lines = 0;
  for (const auto& file : engine.grep({text, scan}).get().files) {
    lines += file.count;
  }
  return lines;
}

}  // namespace

int main(int argc, char** argv) try {
  Config config;
  if (argc > 1) {
    config.budgets.content_index = mebibytes(std::stoul(argv[1]));
  }
  Engine engine(config);
  for (std::string kind, text; std::cin >> kind && std::getline(std::cin.ignore(), text);) {
    const auto start = std::chrono::steady_clock::now();
    const auto count = perform(engine, kind, text);
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    std::cout << time.count() << ' ' << count << std::endl;
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
