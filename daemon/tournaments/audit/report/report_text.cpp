#include <fmt/format.h>

#include <map>

#include "daemon/base/system/text.hpp"
#include "daemon/base/system/unicode.hpp"
#include "daemon/tournaments/audit/report/audit_report.hpp"
#include "daemon/tournaments/audit/report/luck_chart.hpp"
#include "daemon/tournaments/rules/times.hpp"

namespace gloam::daemon {
namespace {

/// All text goes through this class, so that no control character from a bundle reaches a terminal.
class ReportPage {
 public:
  void line(std::string_view text) { text_ += printable(text.substr(0, 200)) + '\n'; }
  void heading(std::string_view text) {
    line("");
    line(text);
  }
  /// Wraps the text, and indents it past the label.
  void item(std::string label, std::string_view text, std::size_t indent = 12) {
    constexpr std::size_t columns = 80;
    for (const std::string& row : wrapped(printable(text.substr(0, 2000)), columns - indent)) {
      line(fmt::format("  {:<{}}{}", std::exchange(label, ""), indent - 2, row));
    }
  }
  std::string take() { return std::move(text_); }

 private:
  std::string text_;
};

std::string place_of_fault(const Fault& fault) {
  std::vector<std::string> parts{fault.entry != 0 ? fmt::format("entry {}", fault.entry) : "",
                                 fault.game != 0 ? fmt::format("game {}", fault.game) : "",
                                 fault.player.empty() ? "" : "player " + fault.player, fault.file};
  std::erase(parts, "");
  return parts.empty() ? "" : joined(parts, ", ") + ": ";
}

std::string verdict_in_words(const AuditReport& report) {
  const std::string flags =
      report.flags.empty()
          ? ""
          : " The luck test flags " + number_of(std::ssize(report.flags), "game") + '.';
  if (report.fault_count > 0) {
    return "FAULTY: " + number_of(report.fault_count, "fault") + ", listed below." + flags;
  }
  if (report.superseded_by) {
    return fmt::format(
               "SUPERSEDED: no fault was found, but entry {} of the ledger, of the kind {}, has "
               "changed the tournament since. Fetch its bundle again.",
               report.superseded_by->entry, report.superseded_by->kind) +
           flags;
  }
  if (!report.trouble.empty()) {
    return "INCOMPLETE: no fault was found, but the audit could not be finished." + flags;
  }
  return (report.tournament.empty() ? "SOUND: the keys give the result that is claimed."
                                    : "SOUND: the ledger, the games and the standings agree.") +
         flags;
}

std::string restore_in_words(const FoundRestore& found) {
  if (found.is_move) {
    return fmt::format(
        "In entry {} the server was restored from a backup. It says that this was a planned move, "
        "which lost nothing and found {}.",
        found.entry, number_of(std::ssize(found.games), "unfinished game"));
  }
  std::string words = fmt::format(
      "In entry {} the server was restored from a backup, and what came after that backup was "
      "lost.",
      found.entry);
  if (!found.unranked.empty()) {
    words += fmt::format(" These games were unranked: {}.", fmt::join(found.unranked, ", "));
  }
  if (!found.games.empty()) {
    words += fmt::format(" Moves may have been taken back in {}: {}.",
                         number_of(std::ssize(found.games), "unfinished game"),
                         fmt::join(found.games, ", "));
  }
  return words;
}

std::string act_in_words(const FoundIntervention& found) {
  const std::string& player = found.player;
  const std::map<std::string, std::string> acts{
      {"ban", player + " was banned"},
      {"unban", "the ban on " + player + " was lifted"},
      {"kick", player + " was disconnected"},
      {"disqualify", player + " was disqualified"},
      {"requalify", player + " was reinstated"},
      {"strike", "a game of " + player + " was struck"},
      {"unstrike", "a strike on a game of " + player + " was lifted"},
      {"clan_name", "a clan was renamed"},
      {"password", "the password of " + player + " was reset"},
      {"save", "the saved game of " + player + " in " + found.guest + " was replaced"},
      {"address_ban",
       player.empty() ? "some addresses were banned" : "a ban of addresses disconnected " + player},
      {"address_unban", "a ban of addresses was lifted"}};
  const auto act = acts.find(found.kind);
  return (act != acts.end() ? act->second : in_quotes(found.kind) + " was done to " + player) +
         (found.actor.empty() ? "" : " by " + found.actor);
}

void write_interventions(const AuditReport& report, ReportPage& page) {
  page.heading("Acts of the server's staff, which the audit shows and does not judge");
  for (const FoundIntervention& found : report.interventions) {
    page.item("", fmt::format("Entry {}: {}.", found.entry, act_in_words(found)), 2);
  }
}

void write_keys(const AuditReport& report, ReportPage& page) {
  if (report.keys.empty()) {
    page.item("Key", "None, so nothing shows who played or where.");
    return;
  }
  std::string label = report.keys.size() == 1 ? "Key" : "Keys";
  for (const std::string& key : report.keys) {
    page.item(std::exchange(label, ""),
              key + (key == report.trusted_key ? ", " + report.reason_for_trust : ""));
  }
}

void write_engine(const EngineUsed& engine, ReportPage& page) {
  page.item("Engine", fmt::format("From {}: {} of ruleset {}, with the hash {}", engine.origin,
                                  engine.is_named ? "the games' own build" : "another build",
                                  engine.ruleset, engine.hash));
  if (!engine.packages.empty()) {
    page.item("",
              "A false engine can give a false verdict. This one holds a guest game, and says that "
              "its files are those of these packages, with which you can compare them: " +
                  engine.packages);
    return;
  }
  const std::string command = rebuilding_command(engine.source_commit);
  if (command.empty()) {
    page.item("", "It cannot be rebuilt from a commit, since the games name " +
                      (engine.source_commit.empty() ? "none" : in_quotes(engine.source_commit)) +
                      '.');
    return;
  }
  page.item("",
            "A false engine can give a false verdict. To use your own, run this in Gloam's source, "
            "and pass --engine build/bin/gloam-engine:");
  for (const std::string& row : lines_of(command)) {
    page.item("", row, 14);
  }
}

void write_summary(const AuditReport& report, ReportPage& page) {
  page.line("Audit of " + report.subject);
  page.item("Verdict", verdict_in_words(report));
  if (!report.trouble.empty()) {
    page.item("Not done", as_sentence(report.trouble));
  }
  if (!report.tournament.empty()) {
    page.item("Event", report.title.empty() || report.title == report.tournament
                           ? report.tournament
                           : fmt::format("{} ({})", in_ascii(report.title), report.tournament));
    page.item("Ledger", fmt::format("Entries {} to {}", report.first_entry, report.last_entry));
    if (report.is_known_current) {
      page.item("", "The ledger given has no later entry of this tournament.");
    } else if (!report.superseded_by) {
      page.item("",
                "A later ruling would supersede this bundle. To look for one, give --ledger the "
                "output of:");
      page.line(fmt::format("    ssh play@HOST ledger --tournament {} --after {}",
                            report.tournament, report.last_entry - 1));
    }
    page.item("Games", fmt::format("{} started, {} verified ({} with a voided key), {} rejected",
                                   report.games, report.verified_games, report.voided_games,
                                   report.rejected_games));
  }
  page.item("Luck",
            !report.was_luck_asked_for ? "Not tested, as asked."
            : report.luck_tested_games == 0 && report.verified_games > 0 && report.trouble.empty()
                ? "Not tested, since this engine has no luck test."
                : fmt::format("{} tested, {} flagged", number_of(report.luck_tested_games, "game"),
                              report.flags.size()));
  for (const FoundReceipt& found : report.receipts) {
    page.item("Receipt", fmt::format("{} is found: {}", found.receipt, found.what));
  }
  for (const FoundRejection& found : report.rejections) {
    page.item(
        "Rejected",
        fmt::format(
            "Game {} of {}: {}.{}", found.game, found.player, found.objection,
            found.true_score ? fmt::format(" Its keys give {} points.", *found.true_score) : ""));
  }
  for (const FoundRestore& found : report.restores) {
    page.item("Restore", restore_in_words(found));
  }
  write_keys(report, page);
  for (const EngineUsed& engine : report.engines) {
    write_engine(engine, page);
  }
}

void write_faults(const AuditReport& report, ReportPage& page) {
  page.heading("Faults");
  for (const Fault& fault : report.faults) {
    page.item(fault.check, place_of_fault(fault) + fault.what);
  }
  if (report.fault_count > std::ssize(report.faults)) {
    page.item("", fmt::format("and {} more", report.fault_count - std::ssize(report.faults)));
  }
}

void write_standings(const Standings& standings, ReportPage& page) {
  const auto rank_text = [](std::int64_t rank) { return rank > 0 ? std::to_string(rank) : "-"; };
  page.heading("Standings, as the verified games give them");
  page.line(fmt::format("  {:>4}  {:<20} {:>13} {:>6} {:>5}", "rank", "player", standings.unit,
                        "games", "wins"));
  for (const Placing& one : standings.players) {
    const std::string note =
        one.disqualification.empty() ? one.clan : "disqualified: " + one.disqualification;
    page.line(fmt::format("  {:>4}  {:<20} {:>13} {:>6} {:>5}{}", rank_text(one.rank), one.player,
                          one.value, one.games, one.wins, note.empty() ? "" : "  " + note));
  }
  if (!standings.clans.empty()) {
    page.heading(fmt::format("  {:>4}  {:<20} {:>13}", "rank", "clan", standings.clan_unit));
  }
  for (const ClanPlacing& clan : standings.clans) {
    page.line(fmt::format("  {:>4}  {:<20} {:>13}  {}", rank_text(clan.rank), clan.clan, clan.value,
                          joined(clan.members, ", ")));
  }
  if (!standings.trophies.empty()) {
    page.heading("Trophies");
  }
  for (const TrophyHolder& holder : standings.trophies) {
    page.line(fmt::format("  {}: {}, game {}", holder.trophy, holder.player, holder.game_id));
  }
}

void write_flag(const FlaggedGame& flag, ReportPage& page) {
  const std::vector<double> products = running_log_products(flag.luck);
  page.heading(fmt::format("Flagged: {}{}, who came through {} with a chance of {}",
                           flag.game != 0 ? fmt::format("game {} of ", flag.game) : "", flag.player,
                           number_of(std::ssize(products), "risk"),
                           odds_text(flag.luck.log_product())));
  page.line(fmt::format("  {:>8} {:>8}  {:<16} {}", "turn", "event", "trials survived",
                        "running product"));
  for (std::size_t index = 0; index < products.size(); ++index) {
    const Risk& risk = flag.luck.risks[index];
    page.line(fmt::format("  {:>8} {:>8}  {:<16} {}", risk.turn, risk.event,
                          fmt::format("{:>2} of {}", risk.survivals, luck_trials),
                          odds_text(products[index])));
  }
  page.line("");
  for (const std::string& row : luck_chart(flag.luck)) {
    page.line(row);
  }
}

}  // namespace

std::string report_text(const AuditReport& report) {
  ReportPage page;
  write_summary(report, page);
  if (report.fault_count > 0) {
    write_faults(report, page);
  }
  if (!report.interventions.empty()) {
    write_interventions(report, page);
  }
  if (report.standings) {
    write_standings(*report.standings, page);
  }
  if (!report.flags.empty()) {
    page.heading("The luck test");
    page.item("", flag_caution, 2);
  }
  for (const FlaggedGame& flag : report.flags) {
    write_flag(flag, page);
  }
  return page.take();
}

}  // namespace gloam::daemon
