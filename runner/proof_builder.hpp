#pragma once

#include "policy/runner_messages.hpp"
#include "runner/path_node.hpp"

namespace joyride::runner {

struct BuiltProof {
  policy::Trace trace;
  /// If set, the facts still say what the run left behind, but they prove nothing.
  std::optional<policy::Obstacle> obstacle;
};

/// Turns the paths of a finished run into facts that hold while a new run would see and leave the same.
BuiltProof build_proof(PathNode& root, const std::string& workspace);

}  // namespace joyride::runner
