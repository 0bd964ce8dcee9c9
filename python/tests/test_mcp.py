"""The MCP server, through the official Python client."""

import asyncio
import json
import shutil
from pathlib import Path

import peshkar
import pytest
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def ask(tmp_path, binary):
    """Makes some calls in one session. An error comes back as its text."""
    library = peshkar.Library(tmp_path / "library", peshkar.Analyzer(fast=True))
    library.add_files(EXAMPLES / "library")
    (tmp_path / "drafts").mkdir()
    shutil.copy(EXAMPLES / "draft.txt", tmp_path / "drafts")
    args = ["mcp", "--fast", "--library", str(library.folder), "--folder", str(tmp_path / "drafts")]

    async def call(session, name, arguments):
        if name == "tools":
            return (await session.list_tools()).model_dump(by_alias=True)["tools"]
        result = (await session.call_tool(name, arguments)).model_dump(by_alias=True)
        text = result["content"][0]["text"]
        return text if result["isError"] else json.loads(text)

    async def talk(calls):
        server = StdioServerParameters(command=str(binary), args=args)
        async with stdio_client(server) as streams, ClientSession(*streams) as session:
            await session.initialize()
            return [await call(session, *each) for each in calls]

    def files():
        return {path: path.read_bytes() for path in library.folder.rglob("*") if path.is_file()}

    before = files()
    yield lambda *calls: asyncio.run(talk(calls))
    assert files() == before


def test_every_tool_is_described_and_read_only(ask):
    [tools] = ask(("tools", None))
    assert len(tools) == 6
    assert all(tool["description"] and tool["annotations"]["readOnlyHint"] for tool in tools)


def test_answers_are_paged_and_say_whose_words_they_are(ask):
    query = {"query": '"refusal of bail"', "limit": 1}
    first, second, similar = ask(
        ("search", query),
        ("search", query | {"offset": 1}),
        ("similar_cases", {"text": "A landlord wants her shop back for her son's bakery."}),
    )
    passages = [page["judgments"][0]["passages"][0] for page in (first, second)]
    assert [(passage["pinpoint"], passage["whose_words"]) for passage in passages] == [
        ("para 4", "The court"),
        ("para 3", "Quotation"),
    ]
    assert (first["total"], first["next_offset"], "next_offset" in second) == (2, 1, False)
    assert similar["judgments"][0]["id"].endswith("thomas.txt")


def test_a_judgment_is_briefed_read_and_followed_up(ask):
    nair = {"case": "(2004) 3 SCC 9101"}
    card, read, missing, cited = ask(
        ("card_and_brief", nair),
        ("read_paragraphs", nair | {"paragraphs": "2, 4-5"}),
        ("read_paragraphs", nair | {"paragraphs": "40"}),
        ("cited_by", nair),
    )
    assert (card["date"], card["brief"][-1]["heading"]) == ("2004-03-04", "Decision")
    assert {passage["pinpoint"] for passage in read["passages"]} == {"para 2", "para 4", "para 5"}
    assert "last paragraph is 5" in missing
    assert (cited["citing"][0]["treatment"], cited["library_size"]) == ("overruled", 5)


def test_only_files_in_the_named_folder_are_read(ask, tmp_path):
    outside = shutil.copy(EXAMPLES / "draft.txt", tmp_path / "drafts-private.txt")
    (tmp_path / "drafts/link.txt").symlink_to(outside)
    names = ["draft.txt", outside, "../drafts-private.txt", "link.txt", "none.txt", "-", "*", "."]
    checked, *refused = ask(*(("check_draft", {"file": str(name)}) for name in names))
    assert "misquoted" in [finding["kind"] for finding in checked["findings"]]
    assert set(refused) == {refused[0]}
    assert "no such file in the folders" in refused[0]
