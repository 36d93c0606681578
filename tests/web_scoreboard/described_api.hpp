#pragma once

#include <catch2/catch.hpp>

#include <regex>

#include "tests/support/fixtures/server.hpp"
#include "tests/web_scoreboard/json_schema.hpp"

namespace gloam::test {

/// A described path, with this in place of each `{name}`.
inline std::string with_parameters_as(const std::string& path, const std::string& text) {
  return std::regex_replace(path, std::regex(R"(\{[a-z]+\})"), text);
}

/// A client that checks every answer against the description that the server gives out.
class DescribedApi {
 public:
  explicit DescribedApi(const Server& server)
      : server_(server),
        document_(nlohmann::json::parse(server.get("/api/v1/openapi.json").body)) {}

  const nlohmann::json& document() const { return document_; }

  Fetched fetch(const std::string& target, int status = 200) const {
    Fetched answer = server_.get(target);
    CAPTURE(target, answer.body);
    REQUIRE(answer.status == status);
    CHECK(answer.header("access-control-allow-origin") == "*");
    const auto& response =
        dereferenced(document_, operation_of(target).at("responses").at(std::to_string(status)));
    const auto& schema = response.at("content").at(answer.header("content-type")).at("schema");
    CHECK_THAT(schema_faults(document_, schema, nlohmann::json::parse(answer.body)),
               Catch::Equals(""));
    if (!answer.header("link").empty()) {
      CHECK(response.at("headers").contains("Link"));
      CHECK(answer.header("access-control-expose-headers") == "Link");
    }
    return answer;
  }

  nlohmann::json get(const std::string& target, int status = 200) const {
    return nlohmann::json::parse(fetch(target, status).body);
  }

  /// The target of a whole address on this server.
  std::string target_of(const std::string& address) const {
    const std::string origin = "http://127.0.0.1:" + std::to_string(server_.web_port());
    REQUIRE_THAT(address, Catch::StartsWith(origin + '/'));
    return address.substr(origin.size());
  }

  /// Follows the links from page to page.
  nlohmann::json all_pages(std::string target) const {
    auto items = nlohmann::json::array();
    for (int pages = 0; pages < 100; ++pages) {
      const Fetched page = fetch(target);
      for (const auto& item : nlohmann::json::parse(page.body)) {
        items.push_back(item);
      }
      const std::string link = page.header("link");
      if (link.empty()) {
        return items;
      }
      REQUIRE_THAT(link, Catch::Matches(R"(<[^<> ]+>; rel="next")"));
      target = target_of(link.substr(1, link.find('>') - 1));
    }
    throw std::runtime_error("the pages go on for ever");
  }

 private:
  const nlohmann::json& operation_of(const std::string& target) const {
    const std::string path = target.substr(0, target.find('?'));
    for (const auto& [pattern, methods] : document_.at("paths").items()) {
      if (std::regex_match(path, std::regex(with_parameters_as(pattern, "[^/]+")))) {
        return methods.at("get");
      }
    }
    throw std::runtime_error("the description has no " + path);
  }

  const Server& server_;
  nlohmann::json document_;
};

}  // namespace gloam::test
