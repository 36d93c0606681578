#include "daemon/lobby/pages/account/moderation_page.hpp"

#include <algorithm>

#include "daemon/accounts/accounts.hpp"
#include "daemon/accounts/moderation.hpp"
#include "daemon/lobby/widgets/form_page.hpp"
#include "daemon/lobby/widgets/menu_page.hpp"
#include "daemon/lobby/widgets/text_page.hpp"
#include "sql/store/accounts/names.hpp"

namespace gloam::daemon {
namespace {

void check_is_admin(sql::Connection& database, const sql::Account& account) {
  if (!in_good_standing(database, account).is_admin) {
    throw Refusal("you are no longer an admin");
  }
}

ModerationRequest request_from(const ModerationAction& measure, const FormPage::Answers& answers) {
  auto answer = answers.begin();
  ModerationRequest order{.target = measure.target_label != nullptr ? *answer++ : ""};
  for (const char* const label : measure.more_labels) {
    if (label != nullptr) {
      order.more.push_back(*answer++);
    }
  }
  order.remark = *answer++;
  order.duration = measure.takes_duration ? *answer : "";
  return order;
}

class ModerationPage : public MenuPage {
 public:
  ModerationPage(Session& lobby, const Roster& roster)
      : MenuPage(lobby, "Moderate"), roster_(roster) {}

 private:
  std::vector<Choice> choices() override {
    std::vector<Choice> menu{
        {'w', "Who is connected to this node", "with their addresses",
         [this] { show_connected(); }},
        {'l', "The audit log", "", [this] { show("Audit log", audit_lines); }},
        {'L', "The bans in force", "", [this] { show("Bans", ban_lines); }},
        {'v', "The open reports", "", [this] { show("Reports", report_lines); }},
        {'i', "The forbidden names", "",
         [this] { show("Forbidden names", sql::forbidden_names); }}};
    for (const ModerationAction& measure : moderation_actions()) {
      menu.push_back(
          {measure.key, measure.purpose, measure.name, [this, &measure] { ask(measure); }});
    }
    return menu;
  }

  void ask(const ModerationAction& measure) {
    std::vector<FormPage::Field> fields;
    for (const char* const label : {measure.target_label, measure.more_labels[0],
                                    measure.more_labels[1], measure.remark_label}) {
      if (label != nullptr) {
        fields.push_back({label});
      }
    }
    if (measure.takes_duration) {
      fields.push_back({"For how long", "Such as 12h or 7d. Leave it empty for no end."});
    }
    if (measure.warning != nullptr) {
      fields.push_back(yes_field(measure.warning));
    }
    session().open(
        form(session(), {.title = measure.purpose,
                         .fields = fields,
                         .work = [admin = *session().account(), &measure](
                                     sql::Connection& database, const FormPage::Answers& answers) {
                           check_is_admin(database, admin);
                           return saying(moderate(database, admin.name, measure,
                                                  request_from(measure, answers)));
                         }}));
  }

  void show_connected() {
    std::vector<std::string> lines;
    for (const Roster::Member* const member : roster_.members()) {
      const Caller& caller = member->caller();
      lines.push_back(' ' + (caller.account ? caller.account->name : "a visitor") + " from " +
                      caller.peer.text() + (caller.is_encrypted ? "" : ", unencrypted"));
    }
    std::ranges::sort(lines);
    lines.insert(lines.begin(), {" Those who are connected to other nodes are not listed.", ""});
    show("Connected to this node", [lines](sql::Connection&) { return lines; });
  }

  void show(const char* title, const TextPage::Loader& load) {
    session().open<TextPage>(title,
                             [admin = *session().account(), load](sql::Connection& database) {
                               check_is_admin(database, admin);
                               return load(database);
                             });
  }

  const Roster& roster_;
};

}  // namespace

std::unique_ptr<Page> moderation_page(Session& session, const Roster& roster) {
  return std::make_unique<ModerationPage>(session, roster);
}

}  // namespace gloam::daemon
