extends SceneTree
## Writes the reference page, from the registered classes and their F1 help, to the path after "--".
## A member without help is an error.

const BODIES = ["CoyoteBody2D", "CoyoteBody3D"]

## The help text by "Class.kind.name", and by "Class" for the class itself.
var help = {}
var lines = [
	"# Reference",
	"",
	"`cargo xtask reference` writes this page from the registered classes. F1 in the editor has the",
	"same text.",
]


func _initialize():
	for xml in ClassDB.class_call_static("CoyoteHelp", "class_xml"):
		read_help(xml)
	write_section(BODIES)
	# Each public class has an icon in the manifest, and no other does.
	var manifest = ConfigFile.new()
	manifest.load("res://addons/coyote/coyote.gdextension")
	var public = manifest.get_section_keys("icons")
	for type in ClassDB.get_class_list():
		if type.begins_with("Coyote") and (type in help) != (type in public):
			push_error(type + " needs both help and an icon, or neither")
	for type in Array(public).filter(func(each): return each not in BODIES):
		write_section([type])
	FileAccess.open(OS.get_cmdline_user_args()[0], FileAccess.WRITE).store_string(
		"\n".join(lines) + "\n"
	)
	quit()


func read_help(xml):
	var parser = XMLParser.new()
	parser.open_buffer(xml.to_utf8_buffer())
	var type = ""
	var key = ""
	while parser.read() == OK:
		if parser.get_node_type() == XMLParser.NODE_TEXT and parser.get_node_data().strip_edges():
			help[key] = to_markdown(help.get(key, "") + " " + parser.get_node_data().xml_unescape())
		elif parser.get_node_type() == XMLParser.NODE_ELEMENT:
			var element = parser.get_node_name()
			var name = parser.get_named_attribute_value_safe("name")
			if element == "class":
				type = name
				key = name
			elif element in ["member", "method", "signal", "constant"]:
				key = "%s.%s.%s" % [type, element, name]


func to_markdown(text):
	text = RegEx.create_from_string("\\[/?code\\]").sub(text, "`", true).replace("[br]", " ")
	return RegEx.create_from_string("\\s+").sub(text.strip_edges(), " ", true)


func type_of(info):
	if info.class_name:
		return info.class_name
	return "Variant" if info.type == TYPE_NIL else type_string(info.type)


func signature(info, with_result):
	var arguments = info.args.map(func(each): return "%s: %s" % [each.name, type_of(each)])
	for index in info.default_args.size():
		arguments[index - info.default_args.size()] += " = %s" % info.default_args[index]
	var result = " -> " + type_of(info["return"]) if with_result and info["return"].type else ""
	return (
		"%s%s(%s)%s"
		% [
			"static " if info.flags & METHOD_FLAG_STATIC else "",
			info.name,
			", ".join(arguments),
			result
		]
	)


## For each kind of member, the (name, group, cell) of each in the class.
func members_of(type):
	var members = {"member": [], "method": [], "signal": [], "constant": []}
	var accessors = []
	var group = ""
	for info in ClassDB.class_get_property_list(type, true):
		if info.usage & PROPERTY_USAGE_GROUP:
			group = info.name
			continue
		accessors += ["get_" + info.name, "set_" + info.name]
		var cell = type_of(info)
		if info.usage & PROPERTY_USAGE_STORAGE:
			var value = ClassDB.class_get_property_default_value(type, info.name)
			cell += " = " + var_to_str(value).trim_prefix("&")
			if "suffix:" in info.hint_string:
				cell += " " + info.hint_string.get_slice("suffix:", 1)
			if "suffix:px" in info.hint_string and type not in BODIES:
				cell += in_metres(type, info)
		elif not ClassDB.class_get_property_setter(type, info.name):
			cell += ", read-only"
		members.member.append(
			[info.name, group if info.usage & PROPERTY_USAGE_EDITOR else "Scripts", cell]
		)
	var is_for_scripts = func(member): return member[1] == "Scripts"
	var exported = members.member.filter(func(member): return not is_for_scripts.call(member))
	members.member = exported + members.member.filter(is_for_scripts)
	for info in ClassDB.class_get_method_list(type, true):
		if info.name not in accessors and not info.name.begins_with("_"):
			members.method.append([info.name, "", signature(info, true)])
	for info in ClassDB.class_get_signal_list(type, true):
		members["signal"].append([info.name, "", signature(info, false)])
	for name in ClassDB.class_get_integer_constant_list(type, true):
		members.constant.append(
			[name, "", "%s = %d" % [name, ClassDB.class_get_integer_constant(type, name)]]
		)
	# Their order of registration differs from build to build.
	members.method.sort_custom(func(a, b): return String(a[0]) < String(b[0]))
	members.constant.sort_custom(func(a, b): return order_of(type, a[0]) < order_of(type, b[0]))
	return members


func order_of(type, constant):
	return (
		"%s%03d" % [constant.get_slice("_", 0), ClassDB.class_get_integer_constant(type, constant)]
	)


## The default of a ready move's length under a 3D body.
func in_metres(type, info):
	if not ClassDB.is_parent_class(type, "Node") or type.ends_with("2D"):
		return ""
	var body = CoyoteBody3D.new()
	body.add_child(ClassDB.instantiate(type))
	var unit = info.hint_string.get_slice("suffix:px", 1)
	var text = " or %s m%s" % [body.get_child(0).get(info.name), unit]
	body.free()
	return text


func write_section(types):
	lines += ["", "## " + " and ".join(types)]
	for type in types:
		lines += ["", "`%s` extends %s. %s" % [type, ClassDB.get_parent_class(type), help[type]]]
	var all = types.map(members_of)
	var titles = {
		"member": "Properties", "method": "Methods", "signal": "Signals", "constant": "Constants"
	}
	for kind in titles:
		var table = null
		for member in all.back()[kind]:
			if member[1] != table:
				table = member[1]
				lines += ["", "### " + titles[kind] + (": " + table if table else ""), ""]
				lines += (
					["| name | type and default | meaning |", "|---|---|---|"]
					if kind == "member"
					else ["| name | meaning |", "|---|---|"]
				)
			write_row(
				types, kind, member, all[0][kind].filter(func(each): return each[0] == member[0])
			)
		var names = all.back()[kind].map(func(each): return each[0])
		for member in all[0][kind].filter(func(each): return each[0] not in names):
			write_row(types.slice(0, 1), kind, member, [member], " (2D only)")


## `flat` holds the 2D body's member of the same name, if it has one.
func write_row(types, kind, member, flat, remark = ""):
	var key = "%s.%s.%s" % [types.back(), kind, member[0]]
	if key not in help:
		push_error(key + " has no help")
	var cell = "`%s`%s" % [member[2], remark]
	if flat.is_empty():
		cell += " (3D only)"
	elif flat[0][2] != member[2]:
		cell = "2D: `%s`<br>3D: %s" % [flat[0][2], cell]
	var cells = (["`%s`" % member[0]] if kind == "member" else []) + [cell, help.get(key, "")]
	lines.append("| %s |" % " | ".join(cells))
