#pragma once

#include "hosts/json/json.hpp"
#include "joyride/search.hpp"

// The other half of search_codec.hpp, for a client: requests to JSON, and results from it.
namespace joyride::hosts {

Json encode_request(const GlobRequest& request);
Json encode_request(const FindRequest& request);
Json encode_request(const GrepRequest& request);

void decode_result(const Json& json, GlobResult& result);
void decode_result(const Json& json, FindResult& result);
void decode_result(const Json& json, GrepResult& result);

}  // namespace joyride::hosts
