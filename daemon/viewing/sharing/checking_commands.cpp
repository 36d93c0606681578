#include "daemon/viewing/sharing/checking_commands.hpp"

#include <fmt/format.h>

#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/audit/make_bundle.hpp"
#include "daemon/tournaments/rules/vocabulary.hpp"

namespace gloam::daemon {
namespace {

std::string commands_to_fetch_verifier(const std::string& site) {
  return fmt::format(
      "curl -fsSo gloam-verify '{}/download/gloam-verify' &&\nchmod +x gloam-verify &&\n", site);
}

}  // namespace

std::string commands_to_check_game(const std::string& site, const std::string& key,
                                   const sql::GameSummary& game) {
  return commands_to_fetch_verifier(site) +
         fmt::format(
             "curl -fsSo game-{1}.gloam '{0}/games/{1}/replay.gloam' &&\n"
             "curl -fsSo engine-{2} '{0}/engines/{2}' &&\n"
             "./gloam-verify game-{1}.gloam --engine engine-{2} --key {3}",
             site, game.id, is_alphanumeric_or(game.ruleset, "-") ? game.ruleset : "", key);
}

std::string commands_to_audit(const std::string& site, const std::string& tournament,
                              const std::string& key) {
  return commands_to_fetch_verifier(site) +
         fmt::format(
             "curl -fsSo {0} '{1}/tournaments/{2}/bundle.tar' &&\n./gloam-verify {0} --key {3}",
             bundle_file_name(tournament), site, tournament, key);
}

std::string with_checking_commands(std::string dump, const std::string& site,
                                   const std::string& key, const sql::GameSummary& game) {
  constexpr std::string_view heading = "\nTo verify this game\n";
  if (site.empty() || !game.revealed) {
    return dump;
  }
  dump.resize(
      std::min(dump.size(), game.facts.has("guest") ? std::string::npos : dump.rfind(heading)));
  dump += heading;
  dump += "  # A checker from this server is only as honest as this server.\n";
  for (const std::string& line : lines_of(
           commands_to_check_game(site.substr(0, site.find_last_not_of('/') + 1), key, game))) {
    dump += "  " + line + '\n';
  }
  return dump;
}

}  // namespace gloam::daemon
