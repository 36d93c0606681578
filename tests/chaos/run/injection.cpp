#include "tests/chaos/run/injection.hpp"

#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>

namespace gloam::chaos {
namespace {

using Injected = std::unique_ptr<Injection>;
using ProcessIds = std::vector<pid_t>;

Injected lasting_until(std::function<void()> heal) {
  return std::make_unique<Injection>(std::move(heal));
}

Injected momentary() {
  return lasting_until([] {});
}

ProcessIds children(Service& service, std::string_view title) {
  return service.is_running() ? test::children_of(service.id(), title) : ProcessIds();
}

ProcessIds victim_among(const ProcessIds& candidates, const Fault& fault) {
  return candidates.empty() ? ProcessIds()
                            : ProcessIds{candidates[fault.victim % candidates.size()]};
}

// Signals go through pidfds, because a frozen process may be killed and its id reused meanwhile.
Injected signal_all(const ProcessIds& ids, int signal) {
  const auto send = [](const daemon::Descriptor& process, int number) {
    return syscall(SYS_pidfd_send_signal, process.get(), number, nullptr, 0) == 0;
  };
  const auto struck = std::make_shared<std::vector<daemon::Descriptor>>();
  for (const pid_t id : ids) {
    daemon::Descriptor process(static_cast<int>(syscall(SYS_pidfd_open, id, 0)));
    if (process && send(process, signal)) {
      struck->push_back(std::move(process));
    }
  }
  return struck->empty() ? nullptr : lasting_until([struck, send] {
    for (const daemon::Descriptor& process : *struck) {
      send(process, SIGCONT);
    }
  });
}

ProcessIds engines_of(Deployment& deployment) {
  ProcessIds engines;
  for (std::size_t number = 0; number < Deployment::node_count; ++number) {
    std::ranges::copy(children(deployment.node(number).service, "gloam-engine"),
                      std::back_inserter(engines));
  }
  return engines;
}

Injected kill_service(Service& service, const ProcessIds& with_it = {}) {
  if (!service.is_running()) {
    return nullptr;
  }
  signal_all(with_it, SIGKILL);
  service.kill();
  return lasting_until([&service] { service.release(); });
}

Injected cut_links(std::list<Relay>& links, bool loses_answers) {
  const auto cut = [&links] { std::ranges::for_each(links, &Relay::cut); };
  if (!loses_answers) {
    cut();
    return momentary();
  }
  std::ranges::for_each(links, &Relay::lose_answers);
  return lasting_until(cut);
}

// Left alone, PostgreSQL fails only when a table next grows. With its next log segment due at once,
// it panics, and cannot start again until there is room.
Injected fill_disk(const Deployment& deployment, bool ends_segment) {
  deployment.disk().fill();
  std::shared_ptr<test::Process> psql;
  if (ends_segment) {
    const std::string end_segment = "select pg_logical_emit_message(true, '', ''), pg_switch_wal()";
    psql = std::make_shared<test::Process>(test::Words{postgres_program("psql"), "-X", "-c",
                                                       end_segment, "-c", end_segment,
                                                       deployment.admin_url()});
  }
  return lasting_until([&deployment, psql] { deployment.disk().make_room(); });
}

}  // namespace

bool disturbs_database(FaultKind kind) {
  using enum FaultKind;
  return std::ranges::count(std::array{kill_engine, freeze_engine, kill_node, freeze_node,
                                       cut_client, cut_database_link},
                            kind) == 0;
}

Injected inject(const Fault& fault, Deployment& deployment, Bots& bots) {
  Node& node = deployment.node(fault.victim);
  Service& postgres = deployment.database().primary();
  Service& standby = deployment.database().standby();
  switch (fault.kind) {
    case FaultKind::kill_engine:
      return signal_all(
          fault.is_harsh ? engines_of(deployment) : victim_among(engines_of(deployment), fault),
          SIGKILL);
    case FaultKind::freeze_engine:
      return signal_all(victim_among(engines_of(deployment), fault), SIGSTOP);
    case FaultKind::kill_node:
      node.port = 0;
      node.web_port = 0;
      return kill_service(node.service);
    case FaultKind::freeze_node:
      return node.service.is_running() ? signal_all({node.service.id()}, SIGSTOP) : nullptr;
    case FaultKind::kill_postgres:
      return kill_service(postgres, postgres_processes(postgres));
    case FaultKind::kill_postmaster:
      return kill_service(postgres);
    case FaultKind::freeze_postgres:
      return signal_all(fault.is_harsh || !postgres.is_running() ? postgres_processes(postgres)
                                                                 : ProcessIds{postgres.id()},
                        SIGSTOP);
    case FaultKind::kill_backend:
      return signal_all(victim_among(children(postgres, node_backend_title), fault),
                        fault.is_harsh ? SIGKILL : SIGTERM);
    case FaultKind::freeze_backend: {
      const ProcessIds backends = children(postgres, node_backend_title);
      return signal_all(fault.is_harsh ? backends : victim_among(backends, fault), SIGSTOP);
    }
    case FaultKind::cut_client:
      bots.at(fault.victim % bots.size())->cut_connection();
      return momentary();
    case FaultKind::cut_database_link:
      return node.port == 0 ? nullptr : cut_links(node.links, fault.is_harsh);
    case FaultKind::fill_disk:
      return fill_disk(deployment, fault.is_harsh);
    case FaultKind::kill_standby:
      return kill_service(standby, postgres_processes(standby));
    case FaultKind::freeze_standby:
      return signal_all(postgres_processes(standby), SIGSTOP);
    case FaultKind::promote_standby:
      if (!deployment.database().is_standby_following()) {
        return nullptr;
      }
      deployment.database().fail_over(fault.is_harsh);
      return momentary();
  }
  return nullptr;
}

}  // namespace gloam::chaos
