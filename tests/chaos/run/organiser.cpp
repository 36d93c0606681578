#include "tests/chaos/run/organiser.hpp"

#include <fmt/core.h>

namespace gloam::chaos {
namespace {

void announce_tournaments(const std::stop_token& stop, const Deployment& deployment) {
  sql::Connection database(deployment.admin_url());
  for (int number = 1; !stop.stop_requested(); std::this_thread::sleep_for(Milliseconds(100))) {
    try {
      if (!database.run("select from tournaments t where phase_of(t) = 'running'").empty()) {
        continue;
      }
      // A command that fails may still have made a tournament, so no name is used twice.
      const std::string rules = fmt::format(
          "name = 'cup-{}'\nmode = 'sprint'\nstart = 'now'\nend = 'in 4 seconds'\nshared_seed = "
          "{}\n",
          number++, database.run("select from tournaments").size() % 2 == 0);
      deployment.gloam({"tournament", "create", deployment.scratch().write("cup.toml", rules)});
    } catch (const sql::DatabaseError&) {
      continue;
    }
  }
}

}  // namespace

Organiser::Organiser(const Deployment& deployment) {
  thread_.start(
      [&deployment](const std::stop_token& stop) { announce_tournaments(stop, deployment); });
}

Problems check_tournaments(const Deployment& deployment, const std::string& fingerprint) {
  Problems problems;
  const std::string bundle = deployment.scratch() / "bundle.tar";
  for (const sql::Row& row :
       sql::Connection(deployment.admin_url())
           .run("select name, closed_at is not null as has_closed from tournaments order by id")) {
    const std::string name = row.text("name");
    if (!row.flag("has_closed")) {
      problems.push_back(fmt::format("tournament {} has not closed", name));
      continue;
    }
    std::filesystem::remove(bundle);
    test::Ran ran = deployment.gloam({"tournament", "bundle", name, bundle});
    if (ran.status == 0) {
      ran = deployment.gloam({"audit", bundle, "--key", fingerprint, "--no-luck"});
    }
    if (ran.status != 0 || !test::contains(ran.output, "SOUND")) {
      problems.push_back(
          fmt::format("tournament {} is not sound:\n{}{}", name, ran.output, ran.errors));
    }
  }
  return problems;
}

}  // namespace gloam::chaos
