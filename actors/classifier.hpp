#pragma once

#include "actors/context.hpp"

namespace joyride::actors {

class Classifier {
 public:
  using Messages = ToClassifier;

  explicit Classifier(Context& context) : context_(context) {}

  void handle(Classify& message);
  void handle(ClassifyLookup& message);
  void recover() {}

 private:
  Context& context_;
};

/// What `Engine::classify` answers.
Classification describe_line(const std::string& line, const Config& config);

}  // namespace joyride::actors
