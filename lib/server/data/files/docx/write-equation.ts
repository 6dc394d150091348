import { child, valueAt, type XmlNode } from './xml-tree';

/** An equation on one line, as in (a+b)/2 or x^2. */
export function writeEquation(node: XmlNode): string {
  const plain = (name: string) => writeAll(child(node, name));
  const group = (name: string) =>
    /^[\p{L}\d.]*$/u.test(plain(name)) ? plain(name) : `(${plain(name)})`;
  const scripts = () => (plain('sub') && `_${group('sub')}`) + (plain('sup') && `^${group('sup')}`);
  const parts = (name: string, between: string) =>
    node.children
      .filter((one) => one.name === name)
      .map(writeEquation)
      .join(between);
  const sign = (name: string, usual: string) => valueAt(node, `${node.name}Pr`, name) ?? usual;

  switch (node.name) {
    case 't':
      return node.text;
    case 'del':
      return '';
    case 'f':
      return `(${group('num')}/${group('den')})`;
    case 'sSup':
    case 'sSub':
    case 'sSubSup':
      return group('e') + scripts();
    case 'rad':
      return plain('deg') ? `(${plain('e')})^(1/${group('deg')})` : `√(${plain('e')})`;
    case 'nary':
      return `${sign('chr', '∫')}${scripts()} ${plain('e')}`;
    case 'd':
      return sign('begChr', '(') + parts('e', sign('sepChr', '|')) + sign('endChr', ')');
    case 'func':
      return `${plain('fName')} ${plain('e')}`;
    case 'limLow':
      return `${plain('e')}_${group('lim')}`;
    case 'm':
      return `[${parts('mr', '; ')}]`;
    case 'mr':
    case 'eqArr':
      return parts('e', ', ');
    default:
      return writeAll(node);
  }
}

const writeAll = (node?: XmlNode) => node?.children.map(writeEquation).join('') ?? '';
