#include "policy/path_fact.hpp"

#include <algorithm>
#include <gsl/narrow>

namespace joyride::policy {

void PathFacts::add(const PathFact& fact) {
  const auto shared = std::ranges::mismatch(fact.path, last_path_).in1 - fact.path.begin();
  const auto own = std::string_view(fact.path).substr(shared);
  WireWriter writer;
  writer(fact.aspect, fact.links, fact.stamp, fact.state, fact.young_stamp, fact.is_product,
         gsl::narrow<std::uint16_t>(shared), gsl::narrow<std::uint16_t>(own.size()));
  packed_.append(writer.take()).append(own);
  last_path_ = fact.path;
  ++size_;
}

void PathFacts::unpack_next(WireReader& reader, PathFact& fact) {
  reader(fact.aspect, fact.links, fact.stamp, fact.state, fact.young_stamp, fact.is_product);
  fact.path.resize(reader.next<std::uint16_t>());
  fact.path += reader.take(reader.next<std::uint16_t>());
}

}  // namespace joyride::policy
