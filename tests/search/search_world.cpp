#include "tests/search/search_world.hpp"

#include <algorithm>
#include <gsl/util>
#include <numeric>

#include "policy/words.hpp"
#include "search/find.hpp"
#include "search/glob.hpp"
#include "search/grep.hpp"

namespace joyride::testing {

SearchWorld::SearchWorld() : settings{.git = {env()["HOME"], env()["XDG_CONFIG_HOME"]}} {
  sh("git init -q --template=");
}

search::ScanCache& SearchWorld::cache() {
  return cache_ ? *cache_ : cache_.emplace(settings);
}

void SearchWorld::report(const std::string& relative, workspace::Change::Kind kind) {
  cache().note(std::array{workspace::Change{relative.empty() ? root() : path(relative), kind}});
}

auto SearchWorld::with_source(search::ScanNeed need, const auto& search) {
  auto source = cache().check_out(std::move(need), root(), watch, now);
  const auto check_in = gsl::finally([&] { cache().check_in(source); });
  return search(source);
}

GlobResult SearchWorld::glob(const GlobRequest& request) {
  return with_source(search::ScanNeed::of_listing(request.scan, root()),
                     [&](auto& source) { return search::glob(request, source, request.scan.stop); });
}

FindResult SearchWorld::find(const FindRequest& request) {
  return with_source(search::ScanNeed::of_listing(request.scan, root()),
                     [&](auto& source) { return search::find(request, source, request.scan.stop); });
}

GrepResult SearchWorld::grep(const GrepRequest& request) {
  return with_source(search::ScanNeed::of_grep(request.scan, root()),
                     [&](auto& source) { return search::Grep(request, source, request.scan.stop).run(); });
}

Texts SearchWorld::files(const ScanOptions& options) {
  return paths_of(glob({"**/*", options, EntryType::file}).entries);
}

void SearchWorld::build_index() {
  // A file that was written in this tick of the kernel's clock cannot be told from its next version.
  for (const auto tick = workspace::file_time_now(); workspace::file_time_now() == tick;) {
  }
  grep({"anything", {.cache = ScanCaching::live}});
  while (const auto due = cache().next_upkeep()) {
    now = std::max(now, *due);
    auto upkeep = cache().start_upkeep(now).value();
    upkeep.run({});
    cache().finish_upkeep(upkeep, now);
  }
}

Texts SearchWorld::listed_by(const std::string& command) const {
  const auto output = bash(command).out;
  const auto pieces = policy::split(output, '\0');
  Texts listed(pieces.begin(), pieces.end() - 1);
  std::ranges::sort(listed);
  return listed;
}

Texts lines_of(const GrepResult& result) {
  Texts lines;
  for (const auto& file : result.files) {
    for (const auto& line : file.lines) {
      const char separator = line.is_context ? '-' : ':';
      lines.push_back(file.path + separator + std::to_string(line.number) + separator + line.text);
    }
  }
  return lines;
}

std::vector<unsigned> seeds(unsigned count) {
  const char* rounds = std::getenv("JOYRIDE_TEST_ROUNDS");
  std::vector<unsigned> all(count * (rounds != nullptr ? std::stoul(rounds) : 1));
  std::iota(all.begin(), all.end(), 1);
  return all;
}

}  // namespace joyride::testing
