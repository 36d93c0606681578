#include "daemon/lobby/commands/tournament_commands.hpp"

#include <ctime>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/lobby/commands/tournament_json.hpp"
#include "daemon/lobby/commands/tournament_tables.hpp"
#include "daemon/tournaments/audit/make_bundle.hpp"
#include "daemon/tournaments/rules/document.hpp"
#include "daemon/tournaments/rules/typed_toml.hpp"
#include "daemon/tournaments/running/captain_actions.hpp"
#include "daemon/tournaments/running/organiser_actions.hpp"
#include "daemon/tournaments/running/rulings.hpp"

namespace gloam::daemon {
namespace {

const sql::Account& account_at(const TournamentContext& context) {
  if (!context.account) {
    throw Refusal("that needs an account: ssh NAME@HOST tournament ...");
  }
  return *context.account;
}

Organiser organiser_at(sql::Connection& database, const TournamentContext& context) {
  return context.is_operator ? Organiser{"(operator)", true}
                             : Organiser::of(database, account_at(context));
}

std::string list_tournaments(sql::Connection& database, bool wants_json) {
  std::vector<Tournament> tournaments;
  for (const auto& rows :
       {sql::unclosed_tournaments(database, 100), sql::closed_tournaments(database, 0, 100)}) {
    for (const sql::TournamentRow& row : rows) {
      tournaments.push_back(with_rules(row));
    }
  }
  return wants_json ? tournaments_as_json(tournaments) : tournament_table(tournaments);
}

std::string show_tournament(sql::Connection& database, const TournamentRequest& request) {
  const Tournament tournament = existing_tournament(database, request.name);
  const Standings standings = standings_of(database, tournament);
  return request.wants_json ? tournament_as_json(tournament, standings)
                            : tournament_details_text(tournament, standings);
}

std::string take_rules(sql::Connection& database, const TournamentContext& context,
                       const TournamentRequest& request) {
  const Organiser organiser = organiser_at(database, context);
  Rules rules = parse_rules(request.rules_file, std::time(nullptr));
  const FileValue document = read_document(request.rules_file);
  // When a tournament that has begun is amended, a start of "now" means its original start.
  if (request.verb == TournamentRequest::Verb::amend &&
      lower_case(document.needed("start").typed) == "now") {
    rules.start = std::min(rules.start, existing_tournament(database, rules.name).rules.start);
  }
  try {
    return request.verb == TournamentRequest::Verb::create
               ? create_tournament(database, context.archive,
                                   context.archive.refresh(database).engine, organiser, rules)
               : amend_tournament(database, context.archive, organiser, rules);
  } catch (const UnfitRule& unfit) {
    if (const FileValue* const value = document.find(unfit.key())) {
      const bool is_of_item =
          value->shape == FileValue::Shape::list && unfit.item() < value->children.size();
      refuse_line(is_of_item ? value->children[unfit.item()].line : value->line, unfit.what());
    }
    throw;
  }
}

}  // namespace

std::string run_tournament_request(sql::Connection& database, const TournamentContext& context,
                                   const TournamentRequest& request) {
  using Asked = TournamentRequest::Verb;
  switch (request.verb) {
    case Asked::list:
      return list_tournaments(database, request.wants_json);
    case Asked::show:
      return show_tournament(database, request);
    case Asked::bundle:
      return make_bundle(database, existing_tournament(database, request.name).row.name);
    case Asked::join:
      return join_tournament(database, account_at(context), request.name,
                             {request.word, request.clan}) +
             '\n';
    case Asked::close:
      return close_tournament(database, organiser_at(database, context), request.name) + '\n';
    case Asked::disqualify:
      if (!request.is_confirmed) {
        throw Refusal("nothing is done yet. " +
                      preview_disqualification(database, context, request) +
                      " To go ahead, add --yes");
      }
      return disqualify(database, organiser_at(database, context),
                        {request.name, request.player, request.reason}) +
             '\n';
    case Asked::reinstate:
      return reinstate(database, organiser_at(database, context),
                       {request.name, request.player, request.reason}) +
             '\n';
    case Asked::clan:
      return describe_own_clan(database, account_at(context), request.name) + '\n';
    case Asked::invite:
      return invite_to_clan(database, account_at(context), request.name, request.player) + '\n';
    case Asked::remove:
      return remove_from_clan(database, account_at(context), request.name, request.player) + '\n';
    case Asked::create:
    case Asked::amend:
      break;
  }
  return take_rules(database, context, request) + '\n';
}

std::string preview_disqualification(sql::Connection& database, const TournamentContext& context,
                                     const TournamentRequest& request) {
  return preview_disqualification(database, organiser_at(database, context),
                                  {request.name, request.player, request.reason});
}

}  // namespace gloam::daemon
