"""Identity and project tools under the names that skills written for Solo use."""

from solo_desktop.core.projects.registry import Project, find_project
from solo_desktop.core.sessions.connection import Connection
from solo_desktop.server.arguments import Args, Object, Positive, Text
from solo_desktop.server.declaration import Family, Reply
from solo_desktop.server.tools.call import Call
from solo_desktop.server.tools.paging import Json

family = Family("always")


@family.tool("all", "reads", "Show your project and session.", ignore_unknown=True)
def whoami(call: Call, args: Args) -> Json:
    project, actor = find_project(call.scope.store, call.scope.project_id), call.scope.actor
    session_id = actor.session_id if actor.id else None
    session = {"actor_id": session_id, "session_id": session_id, "name": actor.name}
    place = project and {"name": project.name, "path": project.path}
    return _named(project) | session | {"project": place}


@family.tool(
    "all",
    "adds",
    "Name your session, as the person will see it.",
    Object("external", fields=[Text("name"), Text("agent_id")], ignore_unknown=True),
    ignore_unknown=True,
)
def identify_session(connection: Connection, args: Args) -> Reply:
    external = args["external"] or {"name": None, "agent_id": None}
    if external["agent_id"]:
        connection.adopt_id(external["agent_id"])
    with connection.call(writing=True, **args.pick("agent", "project_id")) as scope:
        if external["name"]:
            scope = connection.identify(scope, external["name"])
        return whoami(Call(scope, connection), args)


@family.tool(
    "all",
    "adds",
    "Choose the project to work in, from list_projects. Use it after no_project.",
    Positive("project_id", required=True, also=("id",)),
)
def select_project(connection: Connection, args: Args) -> Reply:
    return _named(connection.binding.select_project(args["project_id"]))


@family.tool(
    "all",
    "adds",
    "Register a folder as a project. Any but your own needs the person's leave, in Settings.",
    Text("path", required=True),
    Text("name"),
)
def create_project(connection: Connection, args: Args) -> Reply:
    connection.binding.require_reach(args["project_id"])
    project = connection.binding.create_project(args["path"], args["name"])
    return {"project_id": project.id, "id": project.id, "name": project.name, "path": project.path}


def _named(project: Project | None) -> Json:
    names = {"project_id": project and project.id, "project_name": project and project.name}
    return names | {f"effective_{key}": value for key, value in names.items()}
