"""Builds Tiled documents in the shape of its JSON, and writes them as JSON or as XML."""

import base64
import json
import struct
from xml.etree import ElementTree

SIZE = {"width": 3, "height": 2}
MAP = {"orientation": "orthogonal", "tilewidth": 32, "tileheight": 32} | SIZE
_TAGS = {"tilelayer": "layer", "group": "group", "objectgroup": "objectgroup"}
_FLAGS = ("ellipse", "capsule", "point", "text")


def tiles(name, data, **more):
    return {"type": "tilelayer", "name": name, "data": data} | SIZE | more


def objects(name, *items, **more):
    return {"type": "objectgroup", "name": name, "objects": items} | more


def group(name, *layers, **more):
    return {"type": "group", "name": name, "layers": layers} | more


def chunk(x, y, data, width=2, height=1):
    return {"x": x, "y": y, "width": width, "height": height, "data": data}


def box(x, y, width, height, **more):
    return {"x": x, "y": y, "width": width, "height": height} | more


def cell(x, y, **more):
    """Return a rectangle that fills one cell of `MAP`."""
    return box(32 * x, 32 * y, 32, 32, **more)


def line(kind, *points, **more):
    return {"x": 0, "y": 0, kind: [{"x": x, "y": y} for x, y in points]} | more


def tileset(*described, **more):
    return {"firstgid": 1, "tilewidth": 32, "tileheight": 32, "tiles": described} | more


def tile(local_id, *shapes, **values):
    node = {"id": local_id, "properties": properties(**values)}
    return node | {"objectgroup": objects("", *shapes)} if shapes else node


def properties(**values):
    kinds = {bool: "bool", int: "int", float: "float", str: "string", dict: "class"}
    return [{"name": name, "type": kinds[type(v)], "value": v} for name, v in values.items()]


def pack(ids, compress=bytes):
    return base64.b64encode(compress(struct.pack(f"<{len(ids)}I", *ids))).decode()


def save(file, root, document):
    """Write a map, a tileset or a template, in the form that the file's suffix calls for."""
    file.parent.mkdir(exist_ok=True)
    if file.suffix in (".tmx", ".tsx", ".tx"):
        file.write_text(to_xml(root, document), "utf-8")
    else:
        file.write_text(json.dumps(document))
    return file


def to_xml(root, document):
    return ElementTree.tostring(_element(root, document), "unicode")


def _element(tag, node):
    element = holder = ElementTree.Element(tag)
    if tag == "layer":
        holder = ElementTree.SubElement(element, "data", encoding="csv")
    for key, value in node.items():
        if key == "layers":
            element.extend([_element(_TAGS[layer["type"]], layer) for layer in value])
        elif key in ("chunks", "objects", "tiles", "tilesets"):
            holder.extend([_element(key[:-1], item) for item in value])
        elif key == "properties":
            ElementTree.SubElement(element, key).extend([_element("property", v) for v in value])
        elif tag == "property" and isinstance(value, dict):
            element.extend(_element(tag, {"properties": properties(**value)}))
        elif key in ("polygon", "polyline"):
            points = " ".join(f"{point['x']},{point['y']}" for point in value)
            ElementTree.SubElement(element, key, points=points)
        elif key in _FLAGS:
            ElementTree.SubElement(element, key)
        elif key == "imagewidth":
            ElementTree.SubElement(
                element, "image", width=str(value), height=str(node["imageheight"])
            )
        elif key == "data":
            text = value if isinstance(value, str) else ",".join(map(str, value or ()))
            holder.text = f"\n {text}\n"
        elif isinstance(value, dict):
            element.append(_element(key, value))
        elif key in ("encoding", "compression"):
            holder.set(key, value)
        elif key != "imageheight" and not (key == "type" and tag in _TAGS.values()):
            element.set(key, str(value).lower() if isinstance(value, bool) else str(value))
    return element
