-- Shows Unreal Engine traffic in Wireshark, in a capture that `unbunch annotate` has written.
--
-- To install it, copy it into the folder under Help > About Wireshark > Folders > Personal Lua Plugins.
--
-- It knows nothing of Unreal's protocol. unbunch leaves each packet's tree in the packet's comments, and this file only
-- displays it. docs/guides/wireshark.md describes the records.

local VERSION = "1"

local unreal = Proto("unreal", "Unreal Engine")

local fields = {
    connection = ProtoField.uint32("unreal.connection", "Connection"),
    channel = ProtoField.uint32("unreal.channel", "Channel"),
    class = ProtoField.string("unreal.class", "Class"),
    message = ProtoField.string("unreal.message", "Control message"),
    property = ProtoField.string("unreal.property", "Property"),
    rpc = ProtoField.string("unreal.rpc", "RPC"),
    fault = ProtoField.string("unreal.fault", "Fault"),
    finding = ProtoField.string("unreal.finding", "Finding"),
    text = ProtoField.string("unreal.text", "Line"),
}

-- Wireshark remembers what is expanded field by field. So that opening a payload does not open every header too, each
-- kind of group gets its own copy of unreal.text.
local GROUP_FIELDS = 48
local group_fields, group_count = {}, 0
for i = 1, GROUP_FIELDS do
    fields["group" .. i] = ProtoField.string("unreal.text", "Line")
end
unreal.fields = fields

local experts = {
    error = ProtoExpert.new("unreal.error", "Error found by unbunch", expert.group.SEQUENCE, expert.severity.ERROR),
    warning = ProtoExpert.new("unreal.warning", "Warning from unbunch", expert.group.SEQUENCE, expert.severity.WARN),
    info = ProtoExpert.new("unreal.note", "Note from unbunch", expert.group.SEQUENCE, expert.severity.NOTE),
    fault = ProtoExpert.new("unreal.malformed", "Cannot be read", expert.group.MALFORMED, expert.severity.WARN),
    stale = ProtoExpert.new("unreal.stale", "Annotation does not fit", expert.group.UNDECODED, expert.severity.WARN),
}
unreal.experts = experts

unreal.prefs.bits = Pref.bool("Show bit offsets", false, "End each line with the field's first bit and its width")

local frame_comment = Field.new("frame.comment")

-- The text that the frame's comments carry, and its version. Nothing, if the frame is not annotated.
local function carried()
    local parts, version = {}, nil
    for _, comment in ipairs({ frame_comment() }) do
        local its_version, part = comment.value:match("^%[unbunch%.lua v(%d+)%] (.*)$")
        if part then
            parts[#parts + 1], version = part, its_version
        end
    end
    return version and table.concat(parts), version
end

local function unescape(text)
    return (text:gsub("%%(%x%x)", { ["25"] = "%", ["7C"] = "|" }))
end

-- Splits the text into packets, findings and labels. A packet has sections, a section has lines, and lines have tags.
local function parse(text)
    local packets, findings, labels = {}, {}, {}
    local packet, section, tagged
    for record in text:gmatch("([^|]*)|") do
        local depth, offset, width, label = record:match("^(%d+) (%d+) (%-?%d+) (.*)$")
        local kind, first, rest = record:match("^(%u)(%S*) (.*)$")
        if depth and section then
            tagged = { depth = tonumber(depth), offset = tonumber(offset), width = tonumber(width), text = unescape(label) }
            section.lines[#section.lines + 1] = tagged
        elseif kind == "T" and tagged and fields[first] then
            tagged.tags = tagged.tags or {}
            table.insert(tagged.tags, { name = first, value = first == "channel" and tonumber(rest) or unescape(rest) })
        elseif kind == "P" then
            packet = { connection = tonumber(first), summary = unescape(rest), sections = {} }
            packets[#packets + 1], section, tagged = packet, nil, packet
        elseif kind == "B" and packet then
            local length, check = rest:match("^(%d+) (%x*)$")
            section = { from_end = tonumber(first), length = tonumber(length), check = check, lines = {} }
            table.insert(packet.sections, section)
        elseif kind == "D" and packet then
            section = { hex = first, name = unescape(rest), lines = {} }
            table.insert(packet.sections, section)
        elseif kind == "F" and experts[first] then
            local code, message = rest:match("^(%S+) (.*)$")
            findings[#findings + 1] = { severity = first, code = code, message = unescape(message) }
            labels[#labels + 1] = "[" .. code .. "] "
        elseif kind == "I" then
            labels[#labels + 1] = "[" .. unescape(rest) .. "] "
        end
    end
    return packets, findings, table.concat(labels)
end

-- The bytes of a section: a range of the frame, or a data source of its own. Nothing, if the frame no longer has them.
local function bytes_of(section, frame)
    if section.hex then
        return section.hex ~= "" and ByteArray.new(section.hex):tvb(section.name)() or nil
    end
    local start = frame:len() - section.from_end
    if start >= 0 and section.length > 0 and start + section.length <= frame:len() then
        local bytes = frame(start, section.length)
        if bytes(0, math.floor(#section.check / 2)):bytes():tohex(true) == section.check then
            return bytes
        end
    end
end

-- The bytes that hold a line's bits. A line with no width reaches to the end.
local function range_of(line, bytes)
    if not bytes then
        return nil
    end
    local first = math.floor(line.offset / 8)
    local last = line.width < 0 and bytes:len() or math.min(bytes:len(), math.ceil((line.offset + line.width) / 8))
    return line.width ~= 0 and first < last and bytes(first, last - first) or nil
end

local function add(parent, field, range, value)
    if range then
        return parent:add(field, range, value)
    end
    return parent:add(field, value)
end

local function group_field(text)
    local word = text:match("^%a*")
    if not group_fields[word] then
        group_fields[word] = fields["group" .. (group_count % GROUP_FIELDS + 1)]
        group_count = group_count + 1
    end
    return group_fields[word]
end

-- A line with a tag is that tag's field, so that "Apply as Filter" on it finds its like.
local function add_line(parent, line, range, is_group)
    local item
    for _, tag in ipairs(line.tags or {}) do
        local added = add(parent, fields[tag.name], range, tag.value)
        if item then
            added:set_hidden()
        end
        item = item or added
        if tag.name == "fault" then
            item:add_proto_expert_info(experts.fault, line.text)
        end
    end
    if item then
        add(parent, fields.text, range, line.text):set_hidden()
    else
        item = add(parent, is_group and group_field(line.text) or fields.text, range, line.text)
    end
    local place = ""
    if unreal.prefs.bits then
        place = "  [bit " .. line.offset .. (line.width < 0 and "" or ", width " .. line.width) .. "]"
    end
    item:set_text(line.text .. place)
    return item
end

local function add_packet(tree, packet, frame)
    local root
    for _, section in ipairs(packet.sections) do
        local bytes = bytes_of(section, frame)
        if not root then
            root = bytes and tree:add(unreal, bytes) or tree:add(unreal)
            root:append_text(", " .. packet.summary)
            root:add(fields.connection, packet.connection):set_generated()
        end
        if not bytes and (section.length or 0) > 0 then
            root:add_proto_expert_info(experts.stale, "The frame was changed after it was annotated; annotate it again")
        end
        local parents = { [0] = root }
        for i, line in ipairs(section.lines) do
            local following = section.lines[i + 1]
            local is_group = following and following.depth > line.depth
            parents[line.depth + 1] = add_line(parents[line.depth] or root, line, range_of(line, bytes), is_group)
        end
    end
    root = root or tree:add(unreal)
    for _, tag in ipairs(packet.tags or {}) do
        root:add(fields[tag.name], tag.value):set_generated()
    end
    return root
end

function unreal.dissector(frame, pinfo, tree)
    local text, version = carried()
    if not text then
        return
    elseif version ~= VERSION then
        tree:add(unreal):add_proto_expert_info(experts.stale, "These annotations have version " .. version
            .. ", and this plug-in reads version " .. VERSION .. "; use the unbunch.lua of the unbunch that wrote them")
        return
    end
    local packets, findings, labels = parse(text)
    local root
    local summaries = {}
    for i, packet in ipairs(packets) do
        root, summaries[i] = add_packet(tree, packet, frame), packet.summary
    end
    for _, finding in ipairs(findings) do
        -- A finding about the whole capture may stand on a frame that is not Unreal's, which the filter must not match.
        local item = (root or tree):add(fields.finding, finding.code)
        item:set_generated()
        item:add_proto_expert_info(experts[finding.severity], finding.code .. ": " .. finding.message)
    end
    if root then
        pinfo.cols.protocol:clear_fence()
        pinfo.cols.protocol:set("Unreal")
        pinfo.cols.info:clear_fence()
        pinfo.cols.info:set(labels .. table.concat(summaries, "; "))
    else
        pinfo.cols.info:prepend(labels)
    end
end

-- It runs after every other dissector, so it does not matter which port, link or tunnel the game used.
register_postdissector(unreal)

-- This keeps other protocols' heuristics from taking an Unreal payload for their own, and calling it malformed.
unreal:register_heuristic("udp", function(payload)
    local text, version = carried()
    if version ~= VERSION then
        return false
    end
    local length, check = ("|" .. text):match("|B%d+ (%d+) (%x+)|")
    if not length then
        return ("|" .. text):find("|P%d") ~= nil
    end
    return payload:len() == tonumber(length) and payload:bytes(0, math.floor(#check / 2)):tohex(true) == check
end)
