#pragma once

#include <nlohmann/json_fwd.hpp>

#include "sql/store/database/paging.hpp"
#include "web-scoreboard/http/message.hpp"

namespace gloam::web {

// These make JSON responses that scripts of any origin may read.

Response api_text(std::string json);
Response api_document(const nlohmann::ordered_json& document);
/// Adds a Link header for the next page, if there is one.
Response api_page(const Request& request, const nlohmann::ordered_json& items,
                  const std::optional<sql::Cursor>& next);

}  // namespace gloam::web
