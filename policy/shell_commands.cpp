#include "policy/shell_commands.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "policy/word_list.hpp"

namespace joyride::policy {
namespace {

/// A keyword or bracket that must end the part `closes`, and then starts the part `opens`.
struct BlockRow {
  std::string_view word;
  WordList closes;
  std::string_view opens;
};

constexpr auto block_table = std::to_array<BlockRow>({
    {"(", {}, "("},
    {")", {"("}, ""},
    {"{", {}, "{"},
    {"}", {"{"}, ""},
    {"if", {}, "if"},
    {"then", {"if"}, "then"},
    {"elif", {"then"}, "if"},
    {"else", {"then"}, "else"},
    {"fi", {"then else"}, ""},
    {"for", {}, "loop"},
    {"while", {}, "loop"},
    {"until", {}, "loop"},
    {"do", {"loop"}, "do"},
    {"done", {"do"}, ""},
});

/// Each read_ function consumes tokens, and returns false if the line has to be left alone.
class CommandFinder {
 public:
  explicit CommandFinder(std::span<const ShellToken> tokens) : rest_(tokens) {}

  std::optional<std::vector<SimpleCommand>> find() {
    while (!rest_.empty()) {
      if (!read_next()) {
        return std::nullopt;
      }
    }
    if (!blocks_.empty() || position_ == Position::needs_command) {
      return std::nullopt;
    }
    return std::move(commands_);
  }

 private:
  enum class Position { between_commands, needs_command, after_command };

  struct Block {
    std::string_view part;
    bool reads_pipe;
  };

  const ShellToken& take() {
    const auto& token = rest_.front();
    rest_ = rest_.subspan(1);
    return token;
  }

  bool next_is(ShellToken::Kind kind) const { return !rest_.empty() && rest_[0].kind == kind; }

  bool reads_pipe() const { return after_pipe_ || (!blocks_.empty() && blocks_.back().reads_pipe); }

  bool read_next() {
    const auto& token = rest_.front();
    if (const auto* row = std::ranges::find(block_table, token.source, &BlockRow::word); row != block_table.end()) {
      return read_block_word(*row);
    }
    if (token.kind == ShellToken::Kind::control) {
      return read_separator();
    }
    if (position_ == Position::after_command) {
      return take().kind == ShellToken::Kind::redirection && read_target();
    }
    if (WordList{"case coproc esac function in select ]]"}.contains(token.source)) {
      return false;
    }
    if (token.is("!") || token.is("time")) {
      is_timed_ |= take().is("time");
      position_ = Position::needs_command;
      return !after_pipe_;
    }
    position_ = Position::after_command;
    return token.is("[[") ? read_condition() : read_simple_command();
  }

  bool read_block_word(const BlockRow& row) {
    take();
    const bool piped = reads_pipe();
    if (row.closes.empty()) {
      // After a word, a bracket starts a function, an array or an extended glob.
      if (position_ == Position::after_command) {
        return false;
      }
    } else if (position_ == Position::needs_command || blocks_.empty() || !row.closes.contains(blocks_.back().part)) {
      return false;
    } else {
      blocks_.pop_back();
    }
    if (!row.opens.empty()) {
      blocks_.push_back({row.opens, piped});
    }
    position_ = row.opens.empty() ? Position::after_command : Position::needs_command;
    for (bool in_list = false;
         row.word == "for" && next_is(ShellToken::Kind::word) && (in_list || !rest_[0].is("do"));) {
      in_list |= take().is("in");
      position_ = Position::after_command;
    }
    return true;
  }

  bool read_separator() {
    const auto& token = take();
    if (token.is("\n") && position_ != Position::after_command) {
      return true;
    }
    const bool follows_command = position_ == Position::after_command;
    const bool joins = WordList{"&& || | |&"}.contains(token.source);
    after_pipe_ = token.is("|") || token.is("|&");
    is_timed_ = false;
    position_ = joins ? Position::needs_command : Position::between_commands;
    return follows_command && (joins || token.is(";") || token.is("\n"));
  }

  bool read_target() { return !rest_.empty() && take().kind == ShellToken::Kind::word; }

  bool read_condition() {
    while (!rest_.empty()) {
      if (take().is("]]")) {
        return true;
      }
    }
    return false;
  }

  bool read_simple_command() {
    const auto is_loop = [](const Block& block) { return block.part == "loop" || block.part == "do"; };
    SimpleCommand command{
        .in_loop = std::ranges::any_of(blocks_, is_loop), .reads_pipe = reads_pipe(), .is_timed = is_timed_};
    const auto tokens = rest_;
    while (!rest_.empty() && !next_is(ShellToken::Kind::control)) {
      const auto& token = take();
      if (token.kind == ShellToken::Kind::redirection) {
        if (!read_target()) {
          return false;
        }
      } else if (!command.words.empty() || !is_assignment(token.source)) {
        command.words.push_back(token);
      }
    }
    command.source = {tokens.front().source.begin(), tokens[tokens.size() - rest_.size() - 1].source.end()};
    if (!command.words.empty()) {
      commands_.push_back(std::move(command));
    }
    return true;
  }

  std::span<const ShellToken> rest_;
  Position position_ = Position::between_commands;
  bool after_pipe_ = false;
  bool is_timed_ = false;
  std::vector<Block> blocks_;
  std::vector<SimpleCommand> commands_;
};

}  // namespace

std::vector<std::string> SimpleCommand::texts() const {
  std::vector<std::string> texts;
  texts.reserve(words.size());
  for (const auto& word : words) {
    texts.push_back(word.text);
  }
  return texts;
}

std::optional<std::vector<SimpleCommand>> simple_commands(std::string_view line) {
  const auto tokens = tokenise(line);
  return tokens ? CommandFinder(*tokens).find() : std::nullopt;
}

}  // namespace joyride::policy
