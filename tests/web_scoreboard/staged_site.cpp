#include "tests/web_scoreboard/staged_site.hpp"

#include "sql/store/database/schema.hpp"
#include "sql/store/games/key_log.hpp"
#include "sql/store/games/verdicts.hpp"

namespace gloam::test {

StagedSite::StagedSite() {
  protocol::start_crypto();
  sql::migrate(database);
}

sql::Account StagedSite::account(const std::string& name) {
  sql::add_account(database, name, {});
  return sql::find_account(database, name).value();
}

std::int64_t StagedSite::stage(const std::string& player, const protocol::Fields& changes,
                               const std::string& mode, const std::string& dump) {
  protocol::Fields result{{"outcome", "died"},    {"cause", "met an end"},
                          {"score", "100"},       {"turns", "500"},
                          {"depth", "2"},         {"place", "Cellars"},
                          {"killer", "cave rat"}, {"background", "Poacher"},
                          {"people", "Delver"}};
  for (const auto& [name, value] : changes) {
    result.set(name, value);
  }
  if (result.text("outcome") != "died") {
    result.set("killer", "");
  }
  const protocol::Setup setup{
      .player = player, .mode = mode, .ruleset = "abc123", .seed = protocol::random_seed()};
  const std::int64_t game =
      sql::add_game(database, account(player), setup, {.version = "1.0"}).value();
  sql::end_game(database, sql::take_lease(database, game, 1).value().lease, {result, dump});
  sql::record_verdict(database, game, "verified", "");
  return game;
}

void StagedSite::start(const Words& options) { server.emplace(options, cluster.url()); }

Fetched StagedSite::browse(const std::string& target) const {
  return server.value().get(target, {"--header", "Accept: text/html"});
}

std::string StagedSite::page(const std::string& target) const {
  Fetched fetched = browse(target);
  if (fetched.status != 200) {
    throw std::runtime_error(target + " gave " + std::to_string(fetched.status) + ": " +
                             prose_of(fetched.body));
  }
  return std::move(fetched.body);
}

std::vector<std::int64_t> StagedSite::listed(const std::string& target) const {
  const std::string html = page(target);
  const std::string mark = "href=\"/games/";
  std::vector<std::int64_t> ids;
  for (std::size_t at = html.find("<td class=\"fate\""); at != std::string::npos;
       at = html.find("<td class=\"fate\"", at + 1)) {
    ids.push_back(std::stoll(html.substr(html.find(mark, at) + mark.size(), 20)));
  }
  return ids;
}

std::string prose_of(const std::string& html) {
  std::string prose;
  bool is_in_tag = false;
  for (const char letter : html) {
    is_in_tag = is_in_tag || letter == '<';
    if (!is_in_tag && letter != ' ' && letter != '\n') {
      prose += letter;
    } else if (!prose.ends_with(' ')) {
      prose += ' ';
    }
    is_in_tag = is_in_tag && letter != '>';
  }
  return prose;
}

std::string link_called(const std::string& html, const std::string& text) {
  const std::size_t end = html.find('>' + text + "</a>");
  if (end == std::string::npos) {
    throw std::runtime_error("no link is called " + text + " in: " + prose_of(html));
  }
  const std::string mark = "href=\"";
  const std::size_t start = html.rfind(mark, end) + mark.size();
  std::string link = html.substr(start, html.find('"', start) - start);
  for (std::size_t at = link.find("&amp;"); at != std::string::npos;
       at = link.find("&amp;", at + 1)) {
    link.erase(at + 1, 4);
  }
  return link;
}

}  // namespace gloam::test
