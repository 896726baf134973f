// The subcommands that list paths: glob and find.
#include "hosts/cli/search_io.hpp"
#include "hosts/cli/searcher.hpp"
#include "hosts/cli/subcommands.hpp"

namespace joyride::hosts {
namespace {

template <class Request>
void list_paths_of(CLI::App& command, const std::shared_ptr<Request>& request) {
  static const std::map<std::string, EntryType> types{
      {"file", EntryType::file}, {"dir", EntryType::dir}, {"symlink", EntryType::symlink}};
  command.add_option("path", request->scan.path, "The folder to search");
  command
      .add_option_function<std::string>(
          "--type", [request](const std::string& name) { request->type = types.at(name); }, "Only entries of this type")
      ->check(CLI::IsMember(types));
  add_scan_flags(command, request->scan);
  command.callback([request] {
    Searcher searcher;
    const auto result = searcher.run(*request);
    const auto prefix = prefix_for(request->scan.path);
    SearchOutput output;
    for (const auto& entry : result.entries) {
      output << prefix << entry.path << "\n";
      output.note_match();
    }
    output.note_facts(result.facts);
    output.finish();
  });
}

}  // namespace

void add_glob(CLI::App& app) {
  const auto request = std::make_shared<GlobRequest>(GlobRequest{.with_mtime = false});
  auto* command = app.add_subcommand("glob", "List the paths that match a glob");
  command->footer("Example: joyride glob 'src/**/*.{c,h}'");
  command->add_option("pattern", request->pattern, "Without a slash, it matches at any depth")->required();
  command->add_flag("--newest-first", request->newest_first, "Sort by the time of the last change");
  list_paths_of(*command, request);
}

void add_find(CLI::App& app) {
  constexpr std::size_t a_screenful = 20;
  const auto request = std::make_shared<FindRequest>(FindRequest{.scan = {.limit = a_screenful}});
  auto* command = app.add_subcommand("find", "List the 20 paths that best fit a few letters");
  command->footer("Example: joyride find schedfair");
  command->add_option("query", request->query, "Letters of the path, in order")->required();
  list_paths_of(*command, request);
}

}  // namespace joyride::hosts
