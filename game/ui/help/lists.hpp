#pragma once

#include <string>
#include <vector>

namespace gloam::ui {

// The help's lists, made from the tables that the rules use. Each gives the lines of one page.

std::vector<std::string> list_characters();
std::vector<std::string> list_places();
std::vector<std::string> list_item_symbols();
std::vector<std::string> list_terrain();
std::vector<std::string> list_monsters();
std::vector<std::string> list_tactics();
std::vector<std::string> list_gear();
std::vector<std::string> list_supplies();
std::vector<std::string> list_make_up();
std::vector<std::string> list_artefacts();
std::vector<std::string> list_spells();
std::vector<std::string> list_skills();
std::vector<std::string> list_statuses();
std::vector<std::string> list_attributes();

}  // namespace gloam::ui
