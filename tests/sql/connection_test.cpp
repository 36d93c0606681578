#include <catch2/catch.hpp>

#include "daemon/connections/ports/listener.hpp"
#include "sql/store/accounts/accounts.hpp"
#include "tests/sql/history.hpp"

namespace gloam::sql {

TEST_CASE("a connection goes on when a migration changes the columns that it reads") {
  History history;
  const Account ada = history.account("ada");
  Connection node(history.cluster.url());
  const auto read_in_transaction = [&] {
    Transaction transaction(node);
    CHECK(lock_account(node, ada).name == "ada");
    CHECK(find_account(node, "ada"));
    transaction.commit();
  };
  CHECK(find_account(node, "ada"));
  read_in_transaction();

  history.database.run_script("alter table accounts add column motto text");
  read_in_transaction();
  CHECK(find_account(node, "ada"));

  const auto count = [&] { return node.run("select bytes from backups").size(); };
  CHECK(count() == 0);
  history.database.run_script("alter table backups alter bytes type numeric");
  CHECK(count() == 0);
}

TEST_CASE("a database on another machine must speak TLS unless the URL says otherwise") {
  const int port = daemon::Port::open({"127.0.0.1", 0}).address.port;
  const test::Cluster cluster(port);
  const std::string rest = " user=gloam dbname=postgres port=" + std::to_string(port);
  // The name is never looked up, since its address is given.
  const std::string remote = "host=db.example hostaddr=127.0.0.1" + rest;
  const auto is_encrypted = [](const std::string& url) {
    return Connection(url)
        .run("select ssl from pg_stat_ssl where pid = pg_backend_pid()")
        .at(0)
        .flag("ssl");
  };
  CHECK_THROWS_WITH(is_encrypted(remote), Catch::Contains("SSL was required"));
  CHECK_FALSE(is_encrypted(remote + " sslmode=disable"));
  CHECK_FALSE(is_encrypted("host=127.0.0.1" + rest));

  Connection database(cluster.url());
  const std::string folder = database.run("show data_directory").at(0).text("data_directory");
  REQUIRE(test::run(
              test::operator+(test::without_root(),
                              {"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                               "ec_paramgen_curve:P-256", "-nodes", "-subj", "/CN=db.example",
                               "-keyout", folder + "/server.key", "-out", folder + "/server.crt"}))
              .status == 0);
  database.run_script("alter system set ssl = on");
  database.run("select pg_reload_conf()");
  REQUIRE(test::eventually([&] { return is_encrypted(remote + " sslmode=prefer"); }));
  CHECK(is_encrypted(remote));
}

}  // namespace gloam::sql
