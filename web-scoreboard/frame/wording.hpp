#pragma once

#include <cstdint>
#include <string>

#include "sql/store/games/game_lists.hpp"
#include "sql/store/games/stories.hpp"
#include "web-scoreboard/frame/route.hpp"
#include "web-scoreboard/templating/view.hpp"

namespace gloam::web {

/// Formats a number as in "12,345".
std::string grouped(std::int64_t number);
/// Formats a time as in "45 s", "12 min 5 s" or "3 h 20 min".
std::string duration_text(std::int64_t seconds);
/// Formats a count as in "1 game" or "1,200 games".
std::string counted(std::int64_t number, const std::string& noun);
/// Formats a share as in "12.5%", or as a dash if `whole` is 0.
std::string percentage(std::int64_t part, std::int64_t whole);
std::string capitalised(std::string text);
/// For the partial `parts/time`: `iso`, `date`, `clock`, and `text`, which is relative if recent.
View time_view(std::int64_t unix_time);

/// A game as lists show it, for the partial `parts/game_rows` among others.
View game_view(const sql::GameSummary& game);
/// Returns a party's members after the first.
Views companion_views(const sql::GameSummary& game);
Views game_views(const sql::GameList& games);

/// The command that joins as a visitor, such as `ssh -p 2222 play@gloam.example`. Empty if the site
/// knows of no SSH server.
std::string ssh_command(const Site& site, const Request& request);
/// The same command with `login`, such as `-t NAME`, in place of the visitors' login.
std::string ssh_command(const Site& site, const Request& request, const std::string& login);
/// Returns empty if the site knows of no telnet server.
std::string telnet_command(const Site& site, const Request& request);

Views milestone_views(const std::vector<sql::Milestone>& milestones);

}  // namespace gloam::web
