#include "tests/stress/edited_tree.hpp"

#include <sys/socket.h>

namespace joyride::stress {
namespace {

std::string edit_line(Part part, bool variant, const std::string& old_mark, const std::string& mark) {
  switch (part) {
    case Part::text:
      return variant ? "echo " + mark + " >>note.txt" : "echo " + mark + " >note.new && mv note.new note.txt";
    case Part::file:
      return "mv names/" + old_mark + ".leaf names/" + mark + ".leaf";
    case Part::folder:
      return "mv moving/" + old_mark + " moving/" + mark;
    case Part::branch:
      break;
  }
  return "git checkout -q -b " + mark + (variant ? " main" : " main~") + " && git branch -qD " + old_mark;
}

}  // namespace

EditedTree::EditedTree() {
  make_repository();
  write("../outside/bin/check-note", "#!/bin/sh\nexec cat note.txt\n");
  sh("echo more >>src/a.txt; git commit -qam second; git checkout -qb branch-0; git config core.logAllRefUpdates "
     "false\n"
     "mkdir -p names moving/folder-0; touch names/file-0.leaf moving/folder-0/inner.leaf; echo text-0 >note.txt\n"
     "rm -r .git/logs; chmod +x ../outside/bin/check-note");

  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    violation("set-up", "no socket for the editor");
  }
  shell_ = workspace::Descriptor(ends[0]);
  const workspace::Descriptor theirs(ends[1]);
  if (::fork() == 0) {
    ::dup2(theirs.get(), STDIN_FILENO);
    ::dup2(theirs.get(), STDOUT_FILENO);
    ::execlp("bash", "bash", "--norc", nullptr);
    ::_exit(1);
  }
  tell_shell("cd '" + root() + "' && export HOME='" + env().at("HOME") + "'");
}

void EditedTree::edit(Part part, bool variant) {
  if (const std::unique_lock lock(editing_, std::try_to_lock); lock) {
    auto& history = histories_.at(static_cast<std::size_t>(part));
    const std::string tag(tag_of(part));
    const auto old_mark = tag + std::to_string(history.view().floor);
    const auto began = history.begin();
    tell_shell(edit_line(part, variant, old_mark, tag + std::to_string(began)));
    history.finish(began);
  }
}

void EditedTree::tell_shell(const std::string& line) const {
  char answer = 0;
  if (!workspace::write_all(shell_.get(), line + " && printf y || printf n\n") ||
      ::read(shell_.get(), &answer, 1) != 1 || answer != 'y') {
    violation("an edit failed", line);
  }
}

}  // namespace joyride::stress
