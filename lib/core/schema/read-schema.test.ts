import { expect, test } from 'vitest';
import { fieldHelp, fieldLabel } from './read-schema';

test('a label is the title, unless that is a name from the service’s code', () => {
  expect(fieldLabel({ title: 'Due date' }, 'due', 'en')).toBe('Due date');
  expect(fieldLabel({ title: 'customer_param' }, 'invoice_settings', 'en')).toBe(
    'invoice_settings',
  );
});

test('help is the description without its markup', () => {
  const description = '<p>An [ISO code](https://iso.org), as in `tax_id_data`. _Up to_ *3*.</p>';
  expect(fieldHelp({ description }, 'en')).toBe('An ISO code, as in tax_id_data. Up to 3.');
});
