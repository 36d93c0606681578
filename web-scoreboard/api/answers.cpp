#include "web-scoreboard/api/answers.hpp"

#include <nlohmann/json.hpp>

#include "web-scoreboard/frame/list_queries.hpp"

namespace gloam::web {

Response api_text(std::string json) {
  return {
      .content_type = "application/json",
      .body = std::move(json),
      .headers = {{"Access-Control-Allow-Origin", "*"}, {"Access-Control-Expose-Headers", "Link"}}};
}

Response api_document(const nlohmann::ordered_json& document) {
  return api_text(document.dump(2) + '\n');
}

Response api_page(const Request& request, const nlohmann::ordered_json& items,
                  const std::optional<sql::Cursor>& next) {
  Response response = api_document(items);
  if (next) {
    const std::string link = request.query.with("cursor", cursor_text(*next)).link(request.path);
    response.headers.emplace_back("Link", '<' + request.origin + link + ">; rel=\"next\"");
  }
  return response;
}

}  // namespace gloam::web
