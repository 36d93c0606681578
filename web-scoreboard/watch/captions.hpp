#pragma once

#include <map>
#include <string>

#include "sql/store/viewing/watching.hpp"
#include "web-scoreboard/templating/view.hpp"

namespace gloam::web {

/// Texts by name. Templates and scripts get the same ones, so the wording is here alone.
using Caption = std::map<std::string, std::string>;

/// Has the fields character, place, depth, health, turns and score.
Caption status_caption(sql::LiveId game, const protocol::Fields& status);
/// Has the fields of `status_caption`, and id, player, mode and idle.
Caption game_caption(const sql::PublicGame& game);
/// Has only the fields that seldom change: id, player, character, place and depth.
Caption tile_caption(const sql::PublicGame& game);

View caption_view(const Caption& caption);

}  // namespace gloam::web
