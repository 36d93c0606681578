#include <catch2/catch.hpp>
#include <fmt/core.h>

#include <set>

#include "tests/support/fixtures/tournaments.hpp"
#include "tests/web_scoreboard/described_api.hpp"
#include "tests/web_scoreboard/staged_guests.hpp"
#include "web-scoreboard/frame/route.hpp"

namespace gloam::test {
namespace {

using ApiParameters = std::map<std::string, nlohmann::json>;

/// The schemas of a path's query parameters, by name.
ApiParameters described_parameters(const nlohmann::json& document, const std::string& path) {
  ApiParameters schemas;
  for (const auto& entry : document.at("paths").at(path).at("get").at("parameters")) {
    if (const auto& parameter = dereferenced(document, entry); parameter.at("in") == "query") {
      schemas[parameter.at("name")] = parameter.at("schema");
    }
  }
  return schemas;
}

struct ParameterTrials {
  Words good;
  Words bad;
};

/// Values on both sides of every bound that a schema has.
ParameterTrials trials_for(const nlohmann::json& schema) {
  if (schema.contains("enum")) {
    return {schema.at("enum").get<Words>(), {"other"}};
  }
  if (schema.contains("examples")) {
    return {schema.at("examples").get<Words>(), {"other", std::string(101, 'x')}};
  }
  if (schema.at("type") == "boolean") {
    return {{"true", "false"}, {"perhaps"}};
  }
  if (schema.at("type") == "integer") {
    const int least = schema.at("minimum");
    const int most = schema.at("maximum");
    return {{std::to_string(least), std::to_string(most)},
            {std::to_string(least - 1), std::to_string(most + 1), "1.5", "ten",
             "99999999999999999999"}};
  }
  if (schema.contains("maxLength")) {
    const std::size_t most = schema.at("maxLength");
    return {{std::string(most, 'x'), "%22%27%25%5C%3C%C3%A9"}, {std::string(most + 1, 'x')}};
  }
  if (schema.contains("pattern")) {
    return {{"all", "day", "week", "month", "year", "2026", "2026-12", "9999-12"},
            {"2026-13", "2026-1", "26", "aeon"}};
  }
  return {.bad = {"other", "00", "010101000000"}};
}

void check_parameter_refused(const DescribedApi& api, const std::string& target,
                             const std::string& name, const std::string& value) {
  CHECK_THAT(api.get(target + '?' + name + '=' + value, 400).at("error").get<std::string>(),
             Catch::Contains('\'' + name + '\''));
}

}  // namespace

TEST_CASE("the description has the API's routes and no others") {
  const Server server;
  const DescribedApi api(server);
  CHECK(api.get("/api/v1/openapi.json").at("openapi") == "3.1.0");
  std::set<std::string> described;
  for (const auto& [path, methods] : api.document().at("paths").items()) {
    described.insert(with_parameters_as(path, "*"));
    CHECK(methods.size() == 1);
  }
  std::set<std::string> served;
  for (const auto part :
       {web::api_routes, web::ledger_routes, web::tournament_routes, web::guest_routes}) {
    for (const web::Route& route : part()) {
      if (route.pattern.starts_with("/api/")) {
        served.emplace(route.pattern);
      }
    }
  }
  CHECK(described == served);

  for (const char* const target : {"games/1", "games/-1", "games/one", "games/99999999999999999999",
                                   "players/nobody", "players/%22%3C%C3%A9"}) {
    CHECK_THAT(api.get(std::string("/api/v1/") + target, 404).at("error").get<std::string>(),
               Catch::StartsWith("there is no "));
  }
  CHECK(api.fetch("/api/v1/games").body == "[]\n");
  CHECK(api.get("/api/v1/stats").at("games") == 0);
}

TEST_CASE("each route takes its described parameters within their bounds and no others") {
  StagedGuests site;
  site.report({.player = "bob"});
  site.start();
  const Server& server = *site.server;
  server.add_player("bob");
  server.play("bob").await("recommended");
  create_tournament(server, cup_rules("cup"));
  const DescribedApi api(server);
  std::set<std::string> names{"utm_source"};
  for (const auto& [path, methods] : api.document().at("paths").items()) {
    for (const auto& [name, schema] : described_parameters(api.document(), path)) {
      names.insert(name);
    }
  }
  const std::map<std::string, std::string> examples{
      {"/api/v1/games/{id}", "/api/v1/games/1"},
      {"/api/v1/players/{name}", "/api/v1/players/ada"},
      {"/api/v1/players/{name}/guests", "/api/v1/players/ada/guests"},
      {"/api/v1/players/{name}/recordings", "/api/v1/players/ada/recordings"},
      {"/api/v1/guests/{game}/results", "/api/v1/guests/nethack/results"},
      {"/api/v1/guests/{game}/results/{id}", "/api/v1/guests/nethack/results/1"},
      {"/api/v1/tournaments/{name}", "/api/v1/tournaments/cup"}};
  for (const auto& [path, methods] : api.document().at("paths").items()) {
    const std::string target = examples.contains(path) ? examples.at(path) : path;
    const ApiParameters schemas = described_parameters(api.document(), path);
    for (const std::string& name : names) {
      const ParameterTrials trials =
          schemas.contains(name) ? trials_for(schemas.at(name)) : ParameterTrials{.bad = {"1"}};
      const std::string start = fmt::format("{}?{}=", target, name);
      for (const std::string& value : trials.good) {
        api.fetch(start + value);
      }
      for (const std::string& value : trials.bad) {
        check_parameter_refused(api, target, name, value);
      }
    }
  }
}

TEST_CASE("the schema check finds a missing or mistyped or undescribed field") {
  const auto document =
      nlohmann::json::parse(contents_of(source_folder() / "web-scoreboard/api/openapi.json"));
  const nlohmann::json schema{{"type", "array"},
                              {"items", {{"$ref", "#/components/schemas/RankedStreak"}}}};
  const auto faults_after = [&](const nlohmann::json& change) {
    nlohmann::json streak{{"rank", 1},     {"player", "ada"}, {"mode", "sprint"},
                          {"length", 2},   {"first_game", 1}, {"last_game", 2},
                          {"ended_at", 3}, {"running", true}};
    streak.merge_patch(change);
    return schema_faults(document, schema, nlohmann::json::array({streak}));
  };
  CHECK(faults_after({{"length", 3}}).empty());
  CHECK_THAT(faults_after({{"rank", nullptr}}), Catch::Contains("rank"));
  CHECK_THAT(faults_after({{"length", "3"}}), Catch::Contains("length"));
  CHECK_THAT(faults_after({{"seed", "moth"}}), Catch::Contains("seed"));
}

}  // namespace gloam::test
