#include <catch2/catch.hpp>

#include "sql/store/ledger/ledger.hpp"
#include "tests/web_scoreboard/described_api.hpp"

namespace gloam::test {

TEST_CASE("the API gives the ledger in pages and by tournament and game") {
  const Server server;
  const DescribedApi api(server);
  CHECK(api.fetch("/api/v1/ledger").body == "[]\n");
  sql::Connection database = server.database();
  sql::Transaction transaction(database);
  for (const char* const kind : {"start", "result"}) {
    sql::append_entry(database, kind, {{"game", "1"}});
    sql::append_entry(database, kind, {{"game", "2"}, {"tournament", "cup"}});
  }
  transaction.commit();

  const auto indexes = [&](const std::string& filter) {
    std::string found;
    for (const auto& entry : api.all_pages("/api/v1/ledger?limit=1" + filter)) {
      found += entry.at("index").dump();
    }
    return found;
  };
  CHECK(indexes("") == "1234");
  CHECK(indexes("&after=2") == "34");
  CHECK(indexes("&tournament=Cup") == "24");
  CHECK(indexes("&game=1") == "13");
  CHECK(indexes("&game=1&tournament=cup").empty());
  CHECK(server
            .gloam({"ledger", "check", "-", "--key", server.signing_key()},
                   api.all_pages("/api/v1/ledger").dump(2))
            .status == 0);
}

}  // namespace gloam::test
